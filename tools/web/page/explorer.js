// What is shown. Nothing changes until the server has answered, so the parts always agree.

import { addressOf } from "./address.js";
import { drawBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { drawChoices } from "./choices.js";
import { drawControls, drawGame } from "./controls.js";
import { byId } from "./dom.js";
import { drawEntry } from "./entry.js";
import { drawHands } from "./hands.js";
import { writeAddress } from "./history.js";
import { kindOf } from "./kinds.js";
import { isRepetition, piecesOf, statesBefore, stepOf } from "./line.js";
import { bestResult, continues, isLastMove, movesAt, movesOn } from "./moves.js";
import { ask, outlineOf } from "./server.js";

export let state; // See line.js.
export let game; // The outline of its table.
export let view; // What the server says of its position; the engine's `reply` that led there; and any that is `awaited`.
export let chosen = []; // The sites of a move that is half made.

const REPETITION = {
  moves: [], result: "draw", searching: false,
  over: { words: "this position has come again, with the same side to move", sites: [] },
};

export const addressShown = () => addressOf(state, game, view.position);

export const here = () => ({ table: state.table, position: view.position, to_move: view.side });

export const startOf = (outline, side = outline.first) => ({ states: outline.root, side });

/** The steps of a list of moves, or the one step of a position. There, `side` is to move if it is given. */
export async function stepsIn(table, text, side) {
  const steps = await ask("entry", { table, position: text, ...side && { to_move: side } });
  return steps.map((step, i) => ({ ...step, isMove: i > 0 }));
}

export function draw() {
  if (!view) return;
  const before = statesBefore(state);
  const marksOf = (spot) => ({
    result: state.hints ? bestResult(movesAt(view, chosen, spot)) : undefined,
    chosen: chosen.includes(spot.site),
    next: chosen.length > 0 && continues(view, chosen, spot),
    last: before && isLastMove(before, stepOf(state), spot),
    decisive: view.over?.sites.includes(spot.site),
    broken: view.illegal?.sites.includes(spot.site),
  });
  const isOnItsWay = chosen.length > 0 && movesOn(view, chosen).some(({ route }) => route.length > 0);
  const route = isOnItsWay ? chosen : stepOf(state).route ?? [];
  drawBoard(byId("board"), game, view.states, { pieces: game.pieces_move ? [] : piecesOf(state), route }, marksOf);
  drawHands(game, view.states, state.mode === "setup");
  drawChoices(game, chosen, chosen.length === 0 ? [] : movesOn(view, chosen), state.hints);
  drawControls(state, game, view, chosen);
  drawEntry(view.position);
}

export function setChosen(sites) {
  chosen = sites;
  draw();
}

/** Takes a state whose position is the one shown. If it `isNew`, Back returns to the one before. */
export function settle(next, isNew = false) {
  if (next.mode !== state?.mode || next.you !== state?.you) chosen = [];
  state = next;
  draw();
  writeAddress(addressShown(), isNew);
}

export async function show(next, isNew = true) {
  const outline = await outlineOf(next.table);
  const { states, side } = stepOf(next);
  view = await ask("moves", { table: next.table, position: kindOf(outline).spell(outline, states), to_move: side });
  if (outline.can_repeat && isRepetition(next)) view = { ...view, ...REPETITION };
  chosen = [];
  if (game !== outline) {
    game = outline;
    drawGame(game);
    drawChart(game);
  }
  settle(next, isNew);
}
