// The ways to finish a move that is half made. A click on one is told as a "move" event.

import { colourOf, focusBoard } from "./board.js";
import { byId, html, tell } from "./dom.js";
import { kindOf } from "./kinds.js";

const MOST_ROUTES = 12; // More are easier to find on the board.

export function drawChoices(game, chosen, moves, hints) {
  const hadFocus = byId("unfinished").contains(document.activeElement);
  const lacksSites = moves.some(({ sites }) => sites.length > chosen.length);
  const hasColours = !game.sided && !game.pieces_move && game.letters.length > 2;
  const buttonFor = (move) => {
    const leaves = game.pieces_move && move.changes.every(([, state]) => state === 0);
    const name = hasColours && !lacksSites ? game.letters[move.to] : move.name + (leaves ? " off the board" : "");
    const look = hasColours ? { class: `swatch ${colourOf(game, move.to)}` } : {};
    const button = html("button", { type: "button", ...look }, hints ? `${name}: ${move.result}` : name);
    button.onclick = () => tell(button, "move", move);
    return button;
  };
  const isCrowded = game.pieces_move && moves.length > MOST_ROUTES;
  const offered = moves.filter(({ sites }) => !isCrowded || sites.length === chosen.length);
  const lacksCapture = moves.every(({ sites, captures }) => captures && sites.length === chosen.length + 1);
  const rest = lacksCapture ? "the stone to take" : "the rest of the move";
  const prompt = lacksSites ? `Click ${rest}${offered.length > 0 ? ", or choose it here" : ""}.`
    : `Choose ${game.pieces_move ? "the move" : "what to place"} ${kindOf(game).placeName(game, chosen)}.`;
  const isNew = prompt !== byId("prompt").textContent;
  byId("unfinished").hidden = moves.length === 0;
  byId("prompt").textContent = prompt;
  byId("choices").replaceChildren(...offered.map(buttonFor));
  // The board must stay still while it is to be clicked again.
  if (isNew && !lacksSites) byId("unfinished").scrollIntoView({ block: "nearest" });
  if (hadFocus) focusBoard(byId("board"));
}
