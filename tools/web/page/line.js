// A state is all that the page shows, and is never changed, only replaced:
//   { table, mode, hints, you, line, at }
// `line` is the steps since the start, and `at` is the one shown; those after it can be redone.
// A step is { states, side, isMove, route, by }: a position, who is to move there, and whether a move led to it.
// If that moved a piece, `route` is the sites on its way.
// In a game against posdb, `by` is who made that move: "you" or "posdb".

export const other = (side) => (side === "left" ? "right" : "left");

export const stepOf = ({ line, at }) => line[at];

export const begun = (state, line) => ({ ...state, line, at: line.length - 1 });

export const extended = (state, step) => begun(state, [...state.line.slice(0, state.at + 1), step]);

export const isPosdbToMove = (state, step = stepOf(state)) => state.mode === "play" && step.side !== state.you;

export const changedSites = (before, after) => [...after.keys()].filter((site) => after[site] !== before[site]);

export const isSameStep = (a, b) => a.side === b.side && changedSites(a.states, b.states).length === 0;

/** Whether moves alone have led back to an earlier position, with the same side to move. */
export function isRepetition({ line, at }) {
  for (let i = at; i > 0 && line[i].isMove; i--) {
    if (isSameStep(line[i - 1], line[at])) return true;
  }
  return false;
}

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

/** The position before the move that led here, if one did. */
export const statesBefore = ({ line, at }) => (line[at].isMove ? line[at - 1]?.states : undefined);

/** What each move has put on the board, such as a domino, if it is still whole: { sites, side }. */
export function piecesOf({ line, at }) {
  let pieces = [];
  for (let i = 1; i <= at; i++) {
    const changed = changedSites(line[i - 1].states, line[i].states);
    pieces = pieces.filter(({ sites }) => !sites.some((site) => changed.includes(site)));
    if (line[i].isMove) pieces.push({ sites: changed.filter((site) => line[i].states[site] !== 0), side: line[i - 1].side });
  }
  return pieces;
}
