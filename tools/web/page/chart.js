// A bar for each stone count, shared out among the classes.

import { byId, grouped, html, svg } from "./dom.js";

// Each class has a texture of its own, so that none is told by its colour alone.
const CLASS_LOOKS = {
  L: ["#1f5fbf", ""],
  "N+": ["#7fb2ea", "M4 0V8"],
  "P+": ["#a9dbe8", "M0 4H8M4 0V8"],
  N: ["#f2dd6e", "M3 4h2"],
  D: ["#dddddd", ""],
  P: ["#b9a0d6", "M0 4H8"],
  "P-": ["#f0c39a", "M0 0L8 8M0 8L8 0"],
  "N-": ["#f2a58f", "M0 0L8 8"],
  R: ["#d9603b", "M0 8L8 0"],
};
const CHART = { height: 180, left: 58, below: 42 };

function textureOf(name) {
  const [fill, d] = CLASS_LOOKS[name];
  return svg("pattern", { id: `class${name}`, width: 8, height: 8, patternUnits: "userSpaceOnUse" },
    svg("rect", { width: 8, height: 8, fill }), svg("path", { d, stroke: "#0008", "stroke-width": 1.2 }));
}

function barOf(classes, stones, x, width) {
  const total = classes.reduce((sum, { counts }) => sum + Number(counts[stones]), 0);
  let y = CHART.height;
  return classes.filter(({ counts }) => counts[stones] !== "0").flatMap(({ name, counts }) => {
    const height = CHART.height * Number(counts[stones]) / total;
    y -= height;
    const title = `${stones} ${stones === 1 ? "stone" : "stones"}: `
      + `${grouped(counts[stones])} ${counts[stones] === "1" ? "position is" : "positions are"} ${name}`;
    const part = svg("rect", { class: "share", x, y, width, height, fill: `url(#class${name})` }, svg("title", {}, title));
    if (height <= 14 || width <= 17) return [part];
    return [part, svg("text", { class: "class", x: x + width / 2, y: y + height / 2 }, name)];
  });
}

export function drawChart(game) {
  byId("census").hidden = game.classes.length === 0;
  if (game.classes.length === 0) return;
  byId("longest").hidden = !game.longest;
  const depth = game.longest?.depth;
  byId("moves-to-win").textContent = `The longest win takes ${depth} ${depth === 1 ? "move" : "moves"}.`;
  const order = Object.keys(CLASS_LOOKS);
  const classes = [...game.classes].sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const tiers = [...classes[0].counts.keys()].filter((stones) => classes.some(({ counts }) => counts[stones] !== "0"));
  const { height, left, below } = CHART;
  const width = byId("census").clientWidth;
  const step = (width - left) / tiers.length;
  byId("chart").setAttribute("viewBox", `0 -8 ${width} ${height + below + 8}`);
  byId("chart").replaceChildren(
    svg("defs", {}, ...classes.map(({ name }) => textureOf(name))),
    svg("text", { class: "axis", transform: `translate(8 ${height / 2}) rotate(-90)` }, "Share of positions"),
    svg("text", { class: "axis", x: (left + width) / 2, y: height + 32 }, "Stones on the board"),
    ...[0, 50, 100].map((share) => svg("text", { x: left - 21, y: height * (1 - share / 100) }, `${share}%`)),
    ...tiers.flatMap((stones, place) => barOf(classes, stones, left + place * step, step * 0.92)),
    ...tiers.flatMap((stones, place) => (place % Math.ceil(26 / step) === 0
      ? [svg("text", { x: left + (place + 0.46) * step, y: height + 12 }, stones)] : [])));
  byId("key").replaceChildren(...classes.map(({ name, words }) => html("li", {},
    svg("svg", { "aria-hidden": true }, svg("rect", { width: 16, height: 16, fill: `url(#class${name})` })),
    `${name}: ${words}`)));
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  byId("counts").replaceChildren(row("th", ["stones", ...classes.map(({ name }) => name)]),
    ...tiers.map((stones) => row("td", [stones, ...classes.map(({ counts }) => grouped(counts[stones]))])));
}
