// The ways to finish a move that is half made. A click on one is told as a "move" event.

import { colourOf, focusBoard } from "./board.js";
import { byId, html, tell } from "./dom.js";
import { placeName } from "./moves.js";

export function drawChoices(game, chosen, moves, hints) {
  const hadFocus = byId("unfinished").contains(document.activeElement);
  const lacksSites = moves.some(({ sites }) => sites.length > chosen.length);
  const hasColours = !game.sided && game.letters.length > 2;
  const buttonFor = (move) => {
    const name = hasColours && !lacksSites ? game.letters[move.to] : move.name;
    const look = hasColours ? { class: `swatch ${colourOf(game, move.to)}` } : {};
    const button = html("button", { type: "button", ...look }, hints ? `${name}: ${move.result}` : name);
    button.onclick = () => tell(button, "move", move);
    return button;
  };
  const prompt = lacksSites
    ? "Click the rest of the move, or choose it here." : `Choose what to place ${placeName(game, chosen)}.`;
  const isNew = prompt !== byId("prompt").textContent;
  byId("unfinished").hidden = moves.length === 0;
  byId("prompt").textContent = prompt;
  byId("choices").replaceChildren(...moves.map(buttonFor));
  // The board must stay still while it is to be clicked again.
  if (isNew && !lacksSites) byId("unfinished").scrollIntoView({ block: "nearest" });
  if (hadFocus) focusBoard(byId("board"));
}
