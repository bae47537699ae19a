// The state is a table and a list of positions, the last of which is shown and is in the address.

let tables = [];
let table;
let game;
let views = [];
let chosen = []; // The sites of a move that is half made.
let pending = Promise.resolve();

const now = () => views.at(-1);
const other = (side) => (side === "left" ? "right" : "left");
const mode = () => document.querySelector("#mode :checked").value;
const spell = (states) => (game.shape === "heaps" ? states.join() : states.map((state) => game.letters[state]).join(""));
const RANKS = { loss: 0, draw: 1, win: 2 };

/** The moves that a click on a spot could be part of. A stone falls down its column. */
function movesAt({ site, stone, column }) {
  const touches = (one) => one === site || (game.shape === "holes" && game.places[one][0] === column);
  return now().moves.filter(({ sites, to }) => sites.some(touches) && (stone ?? to) === to);
}

const hasChosen = ({ sites }) => chosen.every((site) => sites.includes(site));

function marksOf(spot) {
  const moves = movesAt(spot).filter((move) => move.sites.includes(spot.site) && hasChosen(move));
  const [best] = moves.map(({ result }) => result).sort((a, b) => RANKS[b] - RANKS[a]);
  return { result: byId("hints").checked ? best : undefined, isChosen: chosen.includes(spot.site) };
}

/** Where a click does not tell the whole move, a button for each that it could be. */
function drawChoices() {
  const moves = chosen.length === 0 ? [] : now().moves.filter(hasChosen);
  byId("choices").replaceChildren(...moves.map((move) => {
    const button = html("button", { type: "button" }, `${move.name} ${byId("hints").checked ? MARKS[move.result] : ""}`.trim());
    button.onclick = () => act(() => play(move));
    return button;
  }));
}

async function ask(path, query = {}) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Actions run one after another, so that quick clicks never act on a position that has gone. */
function act(action) {
  pending = pending.then(async () => {
    document.body.setAttribute("aria-busy", true);
    byId("error").textContent = byId("news").textContent = "";
    await action();
  }).catch((error) => { byId("error").textContent = error.message; })
    .finally(() => document.body.setAttribute("aria-busy", false));
}

function forecast({ final, side, forecast: caption = "" }, hints) {
  if (final === "draw") return "The game is over: a draw";
  const name = (who) => (who === "left" ? "Left" : "Right");
  if (final) return `The game is over: ${name(final === "win" ? side : other(side))} has won`;
  return hints ? caption : `${name(side)} to move`;
}

function draw() {
  const hints = byId("hints").checked;
  drawBoard(byId("board"), game, now().states, marksOf, (spot) => act(() => choose(spot)));
  drawChoices();
  byId("verdict").textContent = hints || !now().forecast ? now().verdict : game.title;
  byId("forecast").textContent = forecast(now(), hints);
  const note = game.shape === "heaps" ? "Take a stone and all after it." : game.legend;
  byId("note").textContent = mode() === "setup" ? "Click to change the position." : note;
  byId("position").value = now().position;
  document.querySelector(`#side [value=${now().side}]`).checked = true;
  byId("undo").disabled = views.length < 2;
  byId("reply").disabled = now().moves.length === 0;
  history.replaceState(null, "", `#${new URLSearchParams({ table, position: now().position, side: now().side })}`);
}

async function go(position, side = "auto", extra = {}) {
  chosen = [];
  views.push({ ...await ask("page/moves", { table, position, to_move: side }), ...extra });
  draw();
}

async function reply(extra) {
  const { move, position } = await ask("page/reply", { table, position: now().position, to_move: now().side });
  await go(position, other(now().side), extra);
  byId("news").textContent = `posdb plays ${move}`;
}

async function choose(spot) {
  const states = [...now().states];
  if (mode() === "setup") {
    const state = states[spot.site];
    states[spot.site] = game.shape === "heaps" ? spot.stone + Number(spot.stone >= state)
      : (state + 1) % game.letters.length;
    return go(spell(states), now().side);
  }
  if (chosen.includes(spot.site)) {
    chosen = [];
    return draw();
  }
  if (!movesAt(spot).some(hasChosen)) chosen = [];
  const moves = movesAt(spot).filter(hasChosen);
  if (moves.length === 1) return play(moves[0]);
  if (moves.length > 1) chosen.push(spot.site);
  draw();
  if (moves.length === 0) throw new Error("There is no move there.");
}

async function play({ sites, to }) {
  const states = now().states.map((state, site) => (sites.includes(site) ? to : state));
  await go(spell(states), other(now().side));
  if (mode() === "play" && now().moves.length > 0) await reply({ isReply: true });
}

function undo() {
  chosen = [];
  if (views.length > 1 && views.pop().isReply) views.pop();
  draw();
}

async function open(name) {
  game = await ask("page/outline", { table: name });
  [table, views] = [name, []];
  byId("table").value = name;
  byId("size").textContent = `${game.title}: ${grouped(tables.find((one) => one.name === name).positions)} positions`;
  document.title = `${game.title} – posdb`;
  document.querySelectorAll("#side b").forEach((letter, i) => { letter.textContent = game.sided ? game.letters[i + 1] : ""; });
  drawChart(game);
  await go(spell(game.root));
}

async function followLink() {
  const link = new URLSearchParams(location.hash.slice(1) || location.search);
  if (!game) await open(tables[0].name);
  if (link.has("table") && link.get("table") !== table) await open(link.get("table"));
  if (link.has("position")) await go(link.get("position"), link.get("side") ?? "auto");
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    byId("news").textContent = "The link is copied.";
  } catch {
    byId("news").textContent = location.href;
  }
}

byId("table").onchange = ({ target: { value } }) => act(() => open(value));
byId("side").onchange = ({ target: { value } }) => act(() => go(now().position, value));
byId("mode").onchange = byId("hints").onchange = () => act(draw);
byId("undo").onclick = () => act(undo);
byId("reply").onclick = () => act(reply);
byId("reset").onclick = () => act(() => go(spell(game.root)));
byId("share").onclick = () => act(share);
byId("entry").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("position").value;
  act(() => go(text));
};
window.onhashchange = () => act(followLink);
window.onresize = () => game && drawChart(game);

act(async () => {
  tables = await ask("api/tables");
  byId("table").replaceChildren(...tables.map(({ name }) => html("option", { value: name }, name)));
  await followLink();
});
