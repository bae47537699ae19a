// A state is all that the page shows, and is never changed, only replaced:
//   { table, mode, hints, you, line, at }
// `line` is the steps since the start, and `at` is the one shown; those after it can be redone.
// A step is { states, side, isMove }: a position, who is to move there, and whether a move led to it.

export const other = (side) => (side === "left" ? "right" : "left");

export const stepOf = ({ line, at }) => line[at];

export const begun = (state, step) => ({ ...state, line: [step], at: 0 });

export const extended = (state, step) =>
  ({ ...state, line: [...state.line.slice(0, state.at + 1), step], at: state.at + 1 });

export const isPosdbToMove = (state, step = stepOf(state)) => state.mode === "play" && step.side !== state.you;

export const changedSites = (before, after) => [...after.keys()].filter((site) => after[site] !== before[site]);

/** Where Undo leads, or -1. It passes over posdb's turns, at which posdb would only move again. */
export function undone(state) {
  let at = state.at - 1;
  while (at >= 0 && isPosdbToMove(state, state.line[at])) at--;
  return at;
}

/** Where Redo leads, or -1. */
export function redone(state) {
  let at = state.at + 1;
  while (at < state.line.length - 1 && isPosdbToMove(state, state.line[at])) at++;
  return at < state.line.length ? at : -1;
}

/** The sites of each move since the position was last set up, oldest first. */
export function playedSites({ line, at }) {
  const moves = [];
  for (let i = at; i > 0 && line[i].isMove; i--) moves.unshift(changedSites(line[i - 1].states, line[i].states));
  return moves;
}
