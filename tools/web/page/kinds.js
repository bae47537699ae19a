// A site is a heap or a cell, which may be a vertex. All that the page does differently for the two is here.

import { changedSites } from "./line.js";
import { cellSpots, PITCH } from "./spots.js";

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

const HEAPS = {
  spots: heapSpots,
  largestScale: 1.2,
  labels: (game, states, { site, opens }, label) => (opens ? [label(-42, 0, states[site])] : []),
  contentOf: (game, states, { site, stone }) => (stone < states[site]
    ? { name: `heap ${site + 1}, leave ${stone}` } : { name: `heap ${site + 1}, stone ${stone + 1}`, isTaken: true }),
  spell: (game, states) => states.join(),
  isState: () => true,
  hasOwners: () => false,
  edited: (game, states, { site, stone }) => stone + Number(stone >= states[site]),
  placeName: () => "at that stone",
  howToMove: () => "Click a stone to take it and all after it.",
  lastMove: (before, states, player) =>
    changedSites(before, states).map((heap) => `${player} took ${before[heap] - states[heap]} from heap ${heap + 1}.`).join(" "),
};

function cellLabels(game, states, { site }, label) {
  if (game.shape === "graph") {
    const [dx, dy] = game.labels[site];
    const isAside = Math.abs(dx) > 0.6;
    const name = label(dx * (isAside ? 27 : 32), dy * 32, game.names[site]);
    if (isAside) name.classList.add(dx > 0 ? "after" : "before");
    return [name];
  }
  return game.coordinates.filter(([cell]) => cell === site)
    .map(([, dx, dy, text, x, y]) => label(PITCH * x + 40 * dx, PITCH * y + 40 * dy, text));
}

/** "at a1-a2", or "in column c". */
function cellsName(game, sites) {
  const name = sites.map((site) => game.names[site]).join("-");
  return game.shape === "holes" && sites.length === 1 ? `in column ${name.replace(/\d+/, "")}` : `at ${name}`;
}

function howToMoveOnCells(moves) {
  if (moves.some(({ route }) => route.length > 2)) return "Click a piece, where it goes, and then its second step.";
  if (moves.some(({ route }) => route.length > 0)) return "Click where a move starts, and then where it goes.";
  return moves.some(({ sites, captures }) => sites.length > 1 + Number(captures)) ? "Click each part of a move." : "";
}

function spellCells(game, states) {
  const cells = states.slice(0, game.names.length).map((one) => game.letters[one]).join("");
  return game.hand > 0 ? `${cells}:${states.slice(-2).join()}` : cells;
}

const CELLS = {
  spots: cellSpots,
  largestScale: 2,
  labels: cellLabels,
  contentOf: (game, states, { site }) => ({ name: game.names[site], letter: states[site] !== 0 && game.letters[states[site]] }),
  spell: spellCells,
  isState: (game, state, site) => Number.isInteger(state) && state >= 0
    && (site < game.names.length ? state < game.letters.length : state <= game.hand),
  hasOwners: (game) => game.sided || game.letters.length === 2,
  edited: (game, states, { site }) => (states[site] + 1) % game.letters.length,
  placeName: cellsName,
  howToMove: howToMoveOnCells,
  lastMove: (before, states, player, reply) => reply?.words ?? "", // The board shows the rest.
};

/** `edited` is the state that a click gives a site in setting up. */
export const kindOf = (game) => (game.shape === "heaps" ? HEAPS : CELLS);
