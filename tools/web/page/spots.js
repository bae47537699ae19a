// Where the spots lie. A spot is what can be clicked: a cell, a vertex, or one stone of a heap.

export const PITCH = 48;

export function cellSpots(game) {
  if (game.shape === "graph") {
    const isRow = game.places.every(([, y]) => y < 0.2);
    const [wide, tall] = isRow ? [PITCH, 0] : [1.6 * PITCH, 1.6 * PITCH];
    return game.places.map(([x, y], site) => ({ site, x: wide * x, y: tall * y }));
  }
  return game.places.map(([x, y, column, row], site) => ({ site, column, row, x: PITCH * x, y: PITCH * y }));
}

/** The nearest spot in the direction of an arrow key. */
export function neighbour(spots, from, [dx, dy]) {
  const cost = ({ x, y }) => {
    const [along, across] = [(x - from.x) * dx + (y - from.y) * dy, (x - from.x) * dy + (y - from.y) * dx];
    return along > 1 ? Math.hypot(along, across) + Math.abs(across) / 2 - across / 100 * dy : Infinity;
  };
  return spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), from);
}
