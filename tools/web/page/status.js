// The headline, and the lines under it.

import { sentence } from "./dom.js";
import { changedSites, other, statesBefore, stepOf } from "./line.js";

const sideName = (side) => (side === "left" ? "Left" : "Right");

/** Who had a side when the last move was made, which a later change of sides does not alter. */
function playerName(state, side) {
  const { by, side: next } = stepOf(state);
  if (state.mode !== "play" || !by) return sideName(side);
  return (side === next) === (by === "posdb") ? "You" : "posdb";
}

export function statusOf(state, { side, result, illegal, missing, over, verdict, forecast }) {
  const { mode, you, hints } = state;
  if (illegal) return ["This position breaks a rule", sentence(illegal.words)];
  if (missing) return ["This position is not in the table", sentence(missing)];
  const winner = { win: side, loss: other(side) }[result];
  if (over) {
    const why = over.words ? sentence(over.words) : `${playerName(state, side)} cannot move.`;
    return [winner ? `${playerName(state, winner)} won` : "The game is drawn", why];
  }
  if (mode !== "play") return hints ? [verdict, forecast] : [`${sideName(side)} to move`, ""];
  const outlook = { [you]: "you win", [other(you)]: "posdb wins" }[winner] ?? "it is a draw";
  return [side === you ? "Your move" : "posdb's move", hints ? `With best play, ${outlook}.` : ""];
}

/** What the last move took from the heaps. */
export function takenIn(state) {
  const { states, side } = stepOf(state);
  const before = statesBefore(state) ?? states;
  return changedSites(before, states).map((heap) =>
    `${playerName(state, other(side))} took ${before[heap] - states[heap]} from heap ${heap + 1}.`).join(" ");
}
