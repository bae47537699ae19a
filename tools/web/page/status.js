// The headline, and the line under it.

import { sentence } from "./dom.js";
import { other } from "./line.js";

const sideName = (side) => (side === "left" ? "Left" : "Right");

export function statusOf({ mode, you, hints }, { side, result, illegal, over, verdict, forecast }) {
  if (illegal) return ["This position breaks a rule", sentence(illegal.words)];
  const winner = { win: side, loss: other(side) }[result];
  const player = (who) => (who === you ? "You" : "posdb");
  const named = mode === "play" ? player : sideName;
  if (over) {
    const why = over.words ? sentence(over.words) : `${named(side)} cannot move.`;
    return [winner ? `${named(winner)} won` : "The game is drawn", why];
  }
  if (mode !== "play") return hints ? [verdict, forecast] : [`${sideName(side)} to move`, ""];
  const outlook = { You: "you win", posdb: "posdb wins" }[winner && player(winner)] ?? "it is a draw";
  return [side === you ? "Your move" : "posdb's move", hints ? `With best play, ${outlook}.` : ""];
}
