// What each control does.

import { addressShown, chosen, game, here, setChosen, settle, show, startOf, state, stepsIn, view } from "./explorer.js";
import { kindOf } from "./kinds.js";
import { begun, extended, isPosdbToMove, isSameStep, other, redone, stepOf, undone } from "./line.js";
import { continues, movesAt, movesOn, siteAt, statesAfter } from "./moves.js";
import { echoStatus, inform } from "./notices.js";
import { ask, outlineOf, Refused } from "./server.js";

const jump = (at) => at >= 0 && show({ ...state, at });

export const undo = () => (chosen.length > 0 ? setChosen([]) : jump(undone(state)));
export const redo = () => jump(redone(state));
export const setUp = (states, side) => show(extended(state, { states, side }));

export function setHand({ site, count }) {
  if (!kindOf(game).isState(game, count, site)) throw new Refused(`A hand holds from 0 to ${game.hand} stones`);
  return setUp(statesAfter(view.states, { changes: [[site, count]] }), view.side);
}

/** Unless `side` is given, whoever the game says is to move. */
export const start = async (next, side) => show(begun(next, [startOf(await outlineOf(next.table), side)]));

/** Against posdb you take the side to move, if there is a move left. */
export const setMode = (mode) =>
  settle({ ...state, mode, you: mode === "play" && view.moves.length > 0 ? view.side : state.you });

/** posdb's turn has no place of its own in the browser's history, or Back would stick there. */
function play(states, route) {
  const by = state.mode === "play" ? (isPosdbToMove(state) ? "posdb" : "you") : undefined;
  return show(extended(state, { states, side: other(view.side), isMove: true, route, by }), by !== "posdb");
}

export const playMove = (move) => view.moves.includes(move) && play(statesAfter(view.states, move), move.route);

/** While the engine thinks, the page goes on; search.js asks again, unless the state has changed. */
export async function playEngineMove() {
  if (view.moves.length === 0) return;
  const { thinking, move, states, route, is_guess: isGuess, caveat } = await ask("reply", here());
  Object.assign(view, { awaited: thinking ? { state } : undefined });
  if (thinking) return;
  const hint = isGuess ? "posdb's guess was" : "A best move was";
  const words = `${isPosdbToMove(state) ? "posdb plays" : hint} ${move}`;
  await play(states, route);
  Object.assign(view, { reply: { words, caveat } });
}

export const replyIfDue = () => view && isPosdbToMove(state) && playEngineMove();
export const playBest = () => !isPosdbToMove(state) && playEngineMove();

/** A move is played once each of its sites is clicked, if that leaves no choice. */
export async function clickSpot(clicked) {
  if (state.mode === "setup") {
    const changes = [[clicked.site, kindOf(game).edited(game, view.states, clicked)]];
    return setUp(statesAfter(view.states, { changes }), view.side);
  }
  if (isPosdbToMove(state) && view.moves.length > 0) return;
  if (view.missing) throw new Refused(`This position is not in the table: ${view.missing}`);
  if (game.pieces_move && view.over) throw new Refused("The game is over");
  const spot = { ...clicked, site: siteAt(game, view.states, clicked) };
  const goesOn = continues(view, chosen, spot);
  if (chosen.includes(spot.site) && !goesOn) return setChosen([]);
  const isOtherPiece = !goesOn && view.moves.some(({ route }) => route[0] === spot.site);
  if (isOtherPiece) return setChosen([spot.site]);
  // If only the stone was left to choose, this click begins another move.
  const earlier = movesOn(view, chosen).some(({ sites }) => sites.length > chosen.length) ? chosen : [];
  const sites = [...earlier, spot.site];
  const moves = movesAt(view, earlier, spot);
  if (moves.length === 1 && moves[0].sites.length === sites.length) return playMove(moves[0]);
  if (moves.length > 0) return setChosen(sites);
  setChosen([]);
  const { words } = await ask("refusal", { ...here(), sites });
  throw new Refused(`No move ${kindOf(game).placeName(game, sites)}: ${words}`);
}

export async function enter(text) {
  const steps = await stepsIn(state.table, text, view.side);
  await show(steps.slice(isSameStep(steps[0], stepOf(state)) ? 1 : 0).reduce(extended, state));
  echoStatus();
}

export async function share() {
  const link = new URL(addressShown(), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    inform("The link is copied.");
  } catch {
    inform(`Copy this link: ${link}`);
  }
}
