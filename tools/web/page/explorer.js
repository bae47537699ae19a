// What each control does. Nothing is shown until the server has answered, so the parts always agree.

import { addressOf, choiceIn, lineIn } from "./address.js";
import { drawBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { drawChoices, drawControls, drawGame, fitEntry } from "./controls.js";
import { byId, html } from "./dom.js";
import { begun, extended, isPosdbToMove, other, playedSites, redone, stepOf, undone } from "./line.js";
import { bestResult, movesAt, movesOn, siteAt, statesAfter, statesEdited } from "./moves.js";
import { complain, enqueue } from "./queue.js";
import { ask, Refused } from "./server.js";

const outlines = new Map();
let tables;
let state = { mode: "explore", hints: true, you: "left" }; // See line.js.
let game; // The outline of its table.
let view; // What the server says of its position.
let chosen = []; // The sites of a move that is half made.

const spell = ({ shape, letters }, states) => (shape === "heaps" ? states.join() : states.map((one) => letters[one]).join(""));
const here = () => ({ table: state.table, position: view.position, to_move: view.side });

async function outlineOf(table) {
  if (!outlines.has(table)) outlines.set(table, await ask("page/outline", { table }));
  return outlines.get(table);
}

function draw() {
  if (!view) return;
  const played = playedSites(state);
  const before = state.line[state.at - 1]?.states;
  const marksOf = (spot) => ({
    result: state.hints ? bestResult(movesAt(view, chosen, spot)) : undefined,
    chosen: chosen.includes(spot.site),
    last: played.at(-1)?.includes(spot.site)
      && (game.shape !== "heaps" || (spot.stone >= view.states[spot.site] && spot.stone < before[spot.site])),
    decisive: view.over?.sites.includes(spot.site),
    broken: view.illegal?.sites.includes(spot.site),
  });
  drawBoard(byId("board"), game, view.states, played, marksOf, (spot) => act(() => choose(spot)));
  drawChoices(chosen.length === 0 ? [] : movesOn(view, chosen), state.hints,
    (move) => act(() => view.moves.includes(move) && play(statesAfter(view.states, move))));
  drawControls(state, game, view);
}

/** Takes a state whose position is the one shown. If it `isNew`, Back returns to the one before. */
function settle(next, isNew = false) {
  state = next;
  draw();
  const address = addressOf(state, game, view.position);
  history[isNew && address !== location.hash ? "pushState" : "replaceState"]({ isOurs: true }, "", address);
}

async function show(next, isNew = true) {
  const outline = await outlineOf(next.table);
  const { states, side } = stepOf(next);
  view = await ask("page/moves", { table: next.table, position: spell(outline, states), to_move: side });
  chosen = [];
  if (game !== outline) {
    game = outline;
    drawGame(game, tables.find(({ name }) => name === next.table)?.positions ?? 0);
    drawChart(game);
  }
  byId("news").textContent = "";
  byId("position").value = view.position;
  fitEntry();
  settle(next, isNew);
}

const play = (states, isNew) => show(extended(state, { states, side: other(view.side), isMove: true }), isNew);
const setUp = ({ states, side }) => show(extended(state, { states, side, isMove: false }));

/** Unless `side` is given, whoever the game says is to move. */
async function start(next, side = "auto", isNew = true) {
  const outline = await outlineOf(next.table);
  const root = await ask("page/moves", { table: next.table, position: spell(outline, outline.root), to_move: side });
  await show(begun(next, { states: root.states, side: root.side }), isNew);
}

/** posdb's turn has no place of its own in the browser's history, or Back would stick there. */
async function replyIfDue() {
  if (!view || !isPosdbToMove(state) || view.moves.length === 0) return;
  const { move, states } = await ask("page/reply", here());
  await play(states, false);
  byId("news").textContent = `posdb plays ${move}`;
}

function act(action) {
  enqueue([action, replyIfDue], draw);
}

async function playBest() {
  if (isPosdbToMove(state) || view.moves.length === 0) return;
  const { move, states } = await ask("page/reply", here());
  await play(states);
  byId("news").textContent = `A best move was ${move}`;
}

async function choose(clicked) {
  if (state.mode === "setup") return setUp({ states: statesEdited(game, view.states, clicked), side: view.side });
  if (isPosdbToMove(state) && view.moves.length > 0) return;
  const spot = { ...clicked, site: siteAt(game, view.states, clicked) };
  if (chosen.includes(spot.site)) {
    chosen = [];
    return draw();
  }
  // If only the stone was left to choose, this click begins another move.
  if (movesOn(view, chosen).every(({ sites }) => sites.length === chosen.length)) chosen = [];
  const moves = movesAt(view, chosen, spot);
  if (moves.length === 1) return play(statesAfter(view.states, moves[0]));
  const sites = [...chosen, spot.site];
  if (moves.length === 0) {
    chosen = [];
    const { words } = await ask("page/refusal", { ...here(), sites });
    const where = game.shape === "heaps" ? "that stone" : sites.map((site) => game.names[site]).join("-");
    throw new Refused(`No move at ${where}: ${words}`);
  }
  chosen = sites;
  draw();
}

async function enter(text) {
  const entry = await ask("page/entry", { ...here(), position: text });
  const isSame = entry.position === view.position && entry.side === view.side;
  await (isSame ? show(state) : setUp(entry));
}

async function readLink(link) {
  const table = link.get("table") ?? tables[0].name;
  const outline = await outlineOf(table);
  const shown = await ask("page/moves", {
    table,
    position: link.get("position") ?? spell(outline, outline.root),
    to_move: choiceIn(link, "side", ["auto", "left", "right"]),
  });
  return {
    table,
    mode: choiceIn(link, "mode", ["explore", "play", "setup"]),
    you: choiceIn(link, "you", [shown.side, other(shown.side)]),
    hints: choiceIn(link, "hints", ["on", "off"]) === "on",
    ...lineIn(link, outline, shown) ?? begun({}, { states: shown.states, side: shown.side }),
  };
}

async function listTables() {
  tables = await ask("api/tables");
  byId("table").replaceChildren(...tables.map(({ name }) => html("option", { value: name }, name)));
}

/** `settings` overrule the link's. */
async function follow(address, settings = {}) {
  if (!tables) await listTables();
  const link = new URLSearchParams(address);
  try {
    await show({ ...await readLink(link), ...settings }, false);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const { name } = tables.find((one) => one.name === link.get("table")) ?? tables[0];
    await start({ ...state, table: name }, "auto", false);
    complain(`This link is broken: ${error.message}. Here is the start of ${name} instead`);
  }
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    byId("news").textContent = "The link is copied.";
  } catch {
    byId("news").textContent = location.href;
  }
}

/** Until a position is shown, a control can only try the address again. */
function on(id, event, action) {
  byId(id).addEventListener(event, ({ target: { value, checked } }) =>
    act(() => (view ? action(value, checked) : follow(linkNow()))));
}

const linkNow = () => location.hash.slice(1) || location.search;
const jump = (at) => at >= 0 && show({ ...state, at });

on("table", "change", (table) => start({ ...state, table }));
on("side", "change", (side) => setUp({ states: view.states, side }));
on("mode", "change", (mode) => settle({ ...state, mode, you: view.side }));
on("you", "change", (you) => settle({ ...state, you }));
on("hints", "change", (_, hints) => settle({ ...state, hints }));
on("undo", "click", () => jump(undone(state)));
on("redo", "click", () => jump(redone(state)));
on("best", "click", playBest);
on("reset", "click", () => start(state));
on("second", "click", () => start({ ...state, mode: "play" }, other(state.you)));
on("share", "click", share);
byId("entry").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("position").value;
  act(() => (view ? enter(text) : follow(linkNow())));
};
byId("position").oninput = fitEntry;
byId("position").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  byId("entry").requestSubmit();
};
// Back should not give away results that have been hidden since.
window.onpopstate = (event) => {
  const address = linkNow();
  act(() => follow(address, event.state?.isOurs ? { hints: state.hints } : {}));
};
window.onresize = () => {
  if (game) drawChart(game);
  fitEntry();
};

act(() => follow(linkNow()));
