// What a click on a spot means. `chosen` is the sites of a move that is half made.

const RANKS = { loss: 0, draw: 1, unknown: 2, win: 3 };

/** The site that a click is for: a stone falls down its column. */
export function siteAt(game, states, { site, column }) {
  if (game.shape !== "holes") return site;
  const lowest = states.findLastIndex((state, one) => state === 0 && game.places[one][0] === column);
  return lowest < 0 ? site : lowest;
}

/** A route is clicked in its order, and a stone to take is last. The sites of any other move come in any order. */
export const movesOn = (view, sites) => view.moves.filter((move) =>
  sites.every((site, i) => (move.route.length > 0 || move.captures ? move.sites[i] === site : move.sites.includes(site))));

/** On a heap, the stone tells how many are left. */
export const movesAt = (view, chosen, { site, stone }) =>
  movesOn(view, [...chosen, site]).filter(({ to }) => (stone ?? to) === to);

/** Only a route can come back to a site, as an amazon's arrow does to the cell that she left. */
export const continues = (view, chosen, spot) =>
  movesAt(view, chosen, spot).some(({ route }) => route.length > 0 || !chosen.includes(spot.site));

export const bestResult = (moves) => moves.map(({ result }) => result).sort((a, b) => RANKS[b] - RANKS[a])[0];

export const statesAfter = (states, { changes }) => Object.assign([...states], Object.fromEntries(changes));

/** Whether the move from `before` to a step arrived at this spot or changed it, or took this stone of a heap. */
export function isLastMove(before, { states, route = [] }, { site, stone }) {
  if (route.length > 0) return route.includes(site, 1);
  return stone === undefined ? states[site] !== before[site] : stone >= states[site] && stone < before[site];
}
