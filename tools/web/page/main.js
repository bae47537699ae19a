// Which control does what.

import { clickSpot, enter, playBest, playMove, redo, setHand, setMode, setUp, share, start, undo } from "./actions.js";
import { focusBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { act, checkServer, navigate, watchServer } from "./connection.js";
import { byId } from "./dom.js";
import { fitEntry } from "./entry.js";
import { game, setChosen, settle, state, view } from "./explorer.js";
import { other } from "./line.js";
import { complain, inform } from "./notices.js";
import { watchSearch } from "./search.js";

const on = (id, type, action) =>
  byId(id).addEventListener(type, ({ target: { value, checked } }) => act(() => action(value, checked)));

on("table", "change", (table) => start({ ...state, table }));
on("side", "change", (side) => setUp(view.states, side));
on("mode", "change", setMode);
on("you", "change", (you) => settle({ ...state, you }));
on("hints", "change", (_, hints) => settle({ ...state, hints }));
on("undo", "click", undo);
on("redo", "click", redo);
on("best", "click", playBest);
on("cancel", "click", () => setChosen([]));
on("reset", "click", () => start(state));
on("show-longest", "click", () => game.longest && setUp(game.longest.states, game.longest.side));
on("second", "click", () => start({ ...state, mode: "play" }, other(state.you)));
byId("board").addEventListener("spot", ({ detail }) => {
  const clicked = game;
  act(() => game === clicked && clickSpot(detail));
});
byId("hands").addEventListener("hand", ({ detail }) => act(() => setHand(detail)));
byId("choices").addEventListener("move", ({ detail }) => act(() => playMove(detail)));
byId("entry").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("position").value;
  act(() => enter(text));
};
byId("share").onclick = () => view && share();
byId("retry").onclick = async () => {
  await checkServer();
  if (byId("trouble").hidden && document.activeElement.matches("#retry, body")) focusBoard(byId("board"));
};
for (const [id, close] of [["trouble", complain], ["notice", inform]]) {
  byId(id).querySelector(".close").onclick = () => {
    close();
    focusBoard(byId("board"));
  };
}
document.onkeydown = ({ key }) => {
  if (key !== "Escape") return;
  complain();
  act(() => setChosen([]));
};
window.onpopstate = (event) => navigate(event.state);
window.onresize = () => {
  if (game) drawChart(game);
  fitEntry();
};

act();
watchServer();
watchSearch();
