// Everything around the board, drawn from the state.

import { byId, grouped, html } from "./dom.js";
import { kindOf } from "./kinds.js";
import { redone, undone } from "./line.js";
import { newsOf, statusOf } from "./status.js";

export function drawMenu(tables) {
  byId("table").replaceChildren(...tables.map((name) => html("option", { value: name }, name)));
}

/** What stays the same all through a game. */
export function drawGame(game) {
  document.title = `${game.title} – posdb`;
  byId("size").textContent =
    `${game.title}: ${game.positions ? `${grouped(game.positions)} positions` : "searched as you play"}`;
  byId("rules").replaceChildren(...game.rules.map((rule) => html("li", {}, rule)));
  byId("about").hidden = game.rules.length === 0;
  for (const letter of document.querySelectorAll("fieldset b")) {
    const hasOwners = kindOf(game).hasOwners(game);
    letter.textContent = hasOwners ? game.letters.at(letter.className === "left" || !game.sided ? 1 : 2) : "";
  }
}

export function drawControls(state, game, view, chosen) {
  const focused = document.activeElement;
  document.body.dataset.mode = state.mode;
  byId("table").value = state.table;
  byId("hints").checked = state.hints;
  for (const [name, value] of Object.entries({ mode: state.mode, side: view.side, you: state.you })) {
    document.querySelector(`#${name} [value=${value}]`).checked = true;
  }
  byId("you").hidden = state.mode !== "play";
  byId("side").hidden = state.mode === "play";
  byId("undo").disabled = undone(state) < 0 && chosen.length === 0;
  byId("redo").disabled = redone(state) < 0;
  byId("best").disabled = view.moves.length === 0;
  if (focused.disabled) focused.parentElement.focus({ preventScroll: true });
  [byId("verdict").textContent, byId("forecast").textContent] = statusOf(state, view);
  byId("news").textContent = newsOf(state, game, view);
  byId("unproved").hidden = !view.moves.some(({ result }) => result === "unknown");
  byId("marks").hidden = !state.hints || view.moves.length === 0;
  byId("note").textContent = state.mode === "setup" ? "Click to change the position." : kindOf(game).howToMove(view.moves);
}
