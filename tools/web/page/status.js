// The headline, and the lines under it.

import { sentence } from "./dom.js";
import { kindOf } from "./kinds.js";
import { other, statesBefore, stepOf } from "./line.js";

const sideName = (side) => (side === "left" ? "Left" : "Right");

/** Who had a side when the last move was made, which a later change of sides does not alter. */
function playerName(state, side) {
  const { by, side: next } = stepOf(state);
  if (state.mode !== "play" || !by) return sideName(side);
  return (side === next) === (by === "posdb") ? "You" : "posdb";
}

export function statusOf(state, { side, result, illegal, missing, over, verdict, forecast, searching }) {
  const { mode, you, hints } = state;
  if (illegal) return ["This position breaks a rule", sentence(illegal.words)];
  if (missing) return ["This position is not in the table", sentence(missing)];
  const winner = { win: side, loss: other(side) }[result];
  if (over) {
    const why = over.words ? sentence(over.words) : `${playerName(state, side)} cannot move.`;
    return [winner ? `${playerName(state, winner)} won` : "The game is drawn", why];
  }
  const progress = searching ? "posdb is searching." : "The search has run out of memory.";
  if (mode !== "play") {
    if (!hints) return [`${sideName(side)} to move`, ""];
    return verdict ? [verdict, forecast] : [forecast, `The class is unknown. ${progress}`];
  }
  const outlook = { [you]: "you win", [other(you)]: "posdb wins" }[winner] ?? "it is a draw";
  const prospect = result === "unknown" ? `The result is unknown. ${progress}` : `With best play, ${outlook}.`;
  return [side === you ? "Your move" : "posdb's move", hints ? prospect : ""];
}

/** What has just been played, with any doubt that the engine has of it. */
export function newsOf(state, game, { reply, awaited }) {
  if (awaited?.state === state) return "posdb is thinking…";
  const { states, side } = stepOf(state);
  const played = kindOf(game).lastMove(statesBefore(state) ?? states, states, playerName(state, other(side)), reply);
  return reply?.caveat ? `${played} (${reply.caveat})` : played;
}
