// Everything around the board, drawn from the state.

import { MARKS } from "./board.js";
import { byId, grouped, html } from "./dom.js";
import { redone, undone } from "./line.js";
import { statusOf } from "./status.js";

/** What stays the same all through a game. */
export function drawGame(game, positions) {
  document.title = `${game.title} – posdb`;
  byId("size").textContent = `${game.title}: ${grouped(positions)} positions`;
  byId("rules").replaceChildren(...game.rules.map((rule) => html("li", {}, rule)));
  byId("about").hidden = game.rules.length === 0;
  for (const letter of document.querySelectorAll("fieldset b")) {
    letter.textContent = game.sided ? game.letters[letter.className === "left" ? 1 : 2] : "";
  }
}

function noteOn(game, view, mode) {
  if (mode === "setup") return "Click to change the position.";
  if (game.shape === "heaps") return "Click a stone to take it and all after it.";
  return view.moves.some(({ sites }) => sites.length > 1) ? "Click each part of a move." : "";
}

export function drawControls(state, game, view) {
  byId("table").value = state.table;
  byId("hints").checked = state.hints;
  for (const [name, value] of Object.entries({ mode: state.mode, side: view.side, you: state.you })) {
    document.querySelector(`#${name} [value=${value}]`).checked = true;
  }
  byId("you").hidden = state.mode !== "play";
  byId("side").hidden = state.mode === "play";
  byId("undo").disabled = undone(state) < 0;
  byId("redo").disabled = redone(state) < 0;
  byId("best").disabled = view.moves.length === 0;
  [byId("verdict").textContent, byId("forecast").textContent] = statusOf(state, view);
  byId("marks").hidden = !state.hints || view.moves.length === 0;
  byId("note").textContent = noteOn(game, view, state.mode);
}

/** Where a click does not tell the whole move, a button for each that it could be. */
export function drawChoices(moves, hints, play) {
  byId("choices").replaceChildren(...moves.map((move) => {
    const button = html("button", { type: "button" }, hints ? `${move.name} ${MARKS[move.result]}` : move.name);
    button.onclick = () => play(move);
    return button;
  }));
}

/** The box grows to show all that is in it. */
export function fitEntry() {
  const box = byId("position");
  box.style.height = 0;
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}
