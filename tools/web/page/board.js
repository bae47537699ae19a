// Draws a position. A click on a spot, or Enter, is told as a "spot" event.

import { svg, tell } from "./dom.js";
import { kindOf } from "./kinds.js";
import { neighbour, PITCH } from "./spots.js";

const SMALLEST_SCALE = 0.55; // Below it a finger misses, so the board scrolls instead.
const STATE_WORDS = {
  chosen: "chosen", next: "continues the move", last: "last move", decisive: "ends the game", broken: "breaks a rule",
};
const MARKS = { win: "+", draw: "=", loss: "−", unknown: "?" };

/** Corner i of a hexagon, clockwise from the top. */
function corner({ x, y }, i) {
  const radius = PITCH / Math.sqrt(3);
  return `${x + radius * Math.sin(i * Math.PI / 3)},${y - radius * Math.cos(i * Math.PI / 3)}`;
}

function groundOf(game, spot) {
  const { x, y } = spot;
  if (game.shape === "hexagons") {
    return svg("polygon", { class: "ground", points: [0, 1, 2, 3, 4, 5].map((i) => corner(spot, i)).join(" ") });
  }
  if (!["grid", "holes"].includes(game.shape)) return svg("circle", { class: "ground", cx: x, cy: y, r: 19 });
  return svg("rect", { class: "ground", x: x - PITCH / 2, y: y - PITCH / 2, width: PITCH, height: PITCH });
}

function bordersOf(game, spot) {
  const sides = [[spot.row === 0, 5, "left"], [spot.row === game.rows - 1, 2, "left"],
    [spot.column === 0, 3, "right"], [spot.column === game.columns - 1, 0, "right"]];
  return sides.filter(([onEdge]) => onEdge && game.owned_borders).map(([, first, side]) =>
    svg("polyline", { class: `border ${side}`, points: [0, 1, 2].map((i) => corner(spot, first + i)).join(" ") }));
}

function labelsOf(game, states, spot) {
  const label = (dx, dy, text) => svg("text", { class: "label", x: spot.x + dx, y: spot.y + dy }, text);
  return kindOf(game).labels(game, states, spot, label);
}

/** Where both sides place the same stone, its colour tells whose it was, if that is known. */
export function colourOf(game, state, owner) {
  if (game.obstacles[state]) return "obstacle";
  if (game.sided && state <= 2) return state === 1 ? "left" : "right";
  return game.letters.length === 2 ? owner ?? "unowned" : `colour${(state - 1) % 8}`;
}

function drawSpot(game, states, spot, colour, { result, ...marks }) {
  const { x, y } = spot;
  const { name, letter, isTaken } = kindOf(game).contentOf(game, states, spot);
  const kind = letter ? `stone ${colour}` : isTaken ? "taken" : result ?? "";
  const sign = letter || (MARKS[result] ?? "");
  const said = letter ? (["left", "right"].includes(colour) ? colour : letter) : undefined;
  const hasBadge = result && said; // A stone stays in sight under its result.
  const flags = Object.keys(marks).filter((flag) => marks[flag]);
  const label = [`${name}: ${said ?? (kind || "empty")}`, ...hasBadge ? [result] : [],
    ...flags.flatMap((flag) => STATE_WORDS[flag] ?? [])].join(", ");
  return svg("g", { class: ["spot", kind, ...flags].join(" "), role: "button", tabindex: -1, "aria-label": label },
    groundOf(game, spot), svg("circle", { class: "ring", cx: x, cy: y, r: 21 }),
    svg("circle", { class: "disc", cx: x, cy: y, r: result && !hasBadge ? 14 : 18 }), svg("text", { x, y }, sign),
    ...hasBadge ? [svg("g", { class: `badge ${result}` },
      svg("circle", { cx: x - 13, cy: y - 13, r: 9 }), svg("text", { x: x - 13, y: y - 13 }, MARKS[result]))] : [],
    ...marks.last ? [svg("circle", { class: "dot", cx: x + 13, cy: y - 13, r: 5 })] : []);
}

/** Bars join the stones of one move, such as a domino: each to the nearest of those before it. */
function barsOf(spots, sites, colour) {
  return sites.slice(1).map((site, i) => {
    const to = spots[site];
    const distance = ({ x, y }) => Math.hypot(to.x - x, to.y - y);
    const [from] = sites.slice(0, i + 1).map((one) => spots[one]).sort((a, b) => distance(a) - distance(b));
    const part = 14 / distance(from);
    const [dx, dy] = [part * (to.x - from.x), part * (to.y - from.y)];
    return svg("line", { class: `bar ${colour}`, x1: from.x + dx, y1: from.y + dy, x2: to.x - dx, y2: to.y - dy });
  });
}

/** An arrow for each step of a route. */
function arrowsOf(spots, route) {
  return route.slice(1).map((site, i) => {
    const [from, to] = [spots[route[i]], spots[site]];
    const [tail, tip] = [10, Math.hypot(to.x - from.x, to.y - from.y) - 12];
    const degrees = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    return svg("path", { class: i === 0 ? "arrow" : "arrow second", d: `M${tail},0 H${tip} m-7,-5 l7,5 l-7,5`,
      transform: `translate(${from.x} ${from.y}) rotate(${degrees})` });
  });
}

export const focusBoard = (board) => board.querySelector("[tabindex='0']")?.focus({ preventScroll: true });

/** `marksOf(spot)` says how to mark a spot. */
export function drawBoard(board, game, states, { pieces, route }, marksOf) {
  const spots = kindOf(game).spots(game, states);
  const owners = new Map(pieces.flatMap(({ sites, side }) => sites.map((site) => [site, side])));
  const colourAt = (site) => colourOf(game, states[site], owners.get(site));
  const drawn = spots.map((spot) => drawSpot(game, states, spot, colourAt(spot.site), marksOf(spot)));
  const cursor = svg("rect", { id: "cursor", x: -PITCH / 2, y: -PITCH / 2, width: PITCH, height: PITCH, rx: 6 });
  const hadFocus = board.contains(document.activeElement);
  const rove = (index) => {
    drawn[board.dataset.current]?.setAttribute("tabindex", -1);
    board.dataset.current = index;
    drawn[index]?.setAttribute("tabindex", 0);
    if (spots[index]) cursor.setAttribute("transform", `translate(${spots[index].x} ${spots[index].y})`);
    return drawn[index];
  };
  spots.forEach((spot, index) => {
    drawn[index].onclick = () => {
      rove(index).focus();
      tell(board, "spot", spot);
    };
    drawn[index].onkeydown = (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!step && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (step) rove(spots.indexOf(neighbour(spots, spot, step))).focus();
      else if (!event.repeat) tell(board, "spot", spot);
    };
  });
  const edges = game.edges.map(([a, b]) =>
    svg("line", { class: "edge", x1: spots[a].x, y1: spots[a].y, x2: spots[b].x, y2: spots[b].y }));
  board.replaceChildren(...edges, ...drawn, ...pieces.flatMap(({ sites }) => barsOf(spots, sites, colourAt(sites[0]))),
    ...arrowsOf(spots, route),
    ...spots.flatMap((spot) => bordersOf(game, spot)), ...spots.flatMap((spot) => labelsOf(game, states, spot)));
  const box = board.getBBox();
  board.append(cursor);
  board.setAttribute("class", game.shape);
  board.setAttribute("viewBox", `${box.x - 8} ${box.y - 8} ${box.width + 16} ${box.height + 16}`);
  board.style.maxWidth = `${kindOf(game).largestScale * (box.width + 16)}px`;
  board.style.minWidth = `${SMALLEST_SCALE * (box.width + 16)}px`;
  rove(board.dataset.current < spots.length ? board.dataset.current : 0);
  if (hadFocus) focusBoard(board);
}
