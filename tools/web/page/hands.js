// The stones in hand, which are the last two of a position's states. An edit is told as a "hand" event.

import { byId, tell } from "./dom.js";

const MOST_DRAWN = 12;

export function drawHands(game, states, canEdit) {
  byId("hands").hidden = game.hand === 0;
  if (game.hand === 0) return;
  byId("hands").querySelectorAll("label").forEach((label, side) => {
    const site = game.names.length + side;
    const input = Object.assign(label.querySelector("input"), { max: game.hand, value: states[site], readOnly: !canEdit });
    input.onchange = () => tell(input, "hand", { site, count: input.valueAsNumber });
    label.querySelector("b").textContent = "●".repeat(Math.min(states[site], MOST_DRAWN));
  });
}
