// Where the spots lie. A spot is what can be clicked: a cell, a vertex, or one stone of a heap.

export const PITCH = 48;
const STONES_IN_ROW = 10;
const MOST_STONES = 240;

/** Of a huge heap, only the stones around its present size. */
function heapSpots(game, states) {
  const spots = [];
  let row = 0;
  game.root.forEach((size, site) => {
    const first = Math.max(0, Math.min(size, states[site] + STONES_IN_ROW) - MOST_STONES);
    const count = Math.min(size, MOST_STONES);
    for (let i = 0; i < count; i++) {
      const y = PITCH * (row + Math.floor(i / STONES_IN_ROW));
      spots.push({ site, stone: first + i, opens: i === 0, x: PITCH * (i % STONES_IN_ROW), y });
    }
    row += Math.ceil(count / STONES_IN_ROW) + 0.3;
  });
  return spots;
}

export function spotsOf(game, states) {
  if (game.shape === "heaps") return heapSpots(game, states);
  if (game.shape === "graph") {
    const isRow = game.places.every(([, y]) => y < 0.2);
    const [wide, tall] = isRow ? [PITCH, 0] : [1.6 * PITCH, 1.6 * PITCH];
    return game.places.map(([x, y], site) => ({ site, x: wide * x, y: tall * y }));
  }
  return game.names.map((_, site) => {
    const [column, row] = game.places[site];
    const [slant, height] = game.shape === "hexagons" ? [row / 2, Math.sqrt(3) / 2] : [0, 1];
    return { site, column, row, x: PITCH * (column + slant), y: PITCH * height * row };
  });
}

/** The nearest spot in the direction of an arrow key. */
export function neighbour(spots, from, [dx, dy]) {
  const cost = ({ x, y }) => {
    const [along, across] = [(x - from.x) * dx + (y - from.y) * dy, (x - from.x) * dy + (y - from.y) * dx];
    return along > 1 ? Math.hypot(along, across) + Math.abs(across) / 2 - across / 100 * dy : Infinity;
  };
  return spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), from);
}
