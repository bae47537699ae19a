// Where a game is searched, the page asks again until all is known. The server searches only for those who keep asking.

import { playEngineMove } from "./actions.js";
import { run } from "./connection.js";
import { draw, here, state, view } from "./explorer.js";
import { complain, outage } from "./notices.js";
import { enqueue, isIdle } from "./queue.js";
import { ask, Outdated, Unanswered } from "./server.js";

const MILLISECONDS_BETWEEN_POLLS = 200;

const isAwaited = () => view.awaited?.state === state;

async function pollReply() {
  const { thinking } = await ask("reply", here());
  if (!thinking) enqueue(() => run(() => isAwaited() && playEngineMove()));
}

/** The view and its moves stay the same objects, so that a click that is on its way still counts. */
async function pollResults() {
  const shown = view;
  const { verdict, forecast, result, searching, moves } = await ask("moves", here());
  const before = JSON.stringify([shown.verdict, shown.forecast, shown.searching, shown.moves]);
  if (view !== shown || before === JSON.stringify([verdict, forecast, searching, moves])) return;
  Object.assign(view, { verdict, forecast, result, searching });
  view.moves.forEach((move, i) => Object.assign(move, moves[i]));
  draw();
}

async function poll() {
  if (!view || outage || !isIdle()) return;
  if (isAwaited()) await pollReply();
  else if (view.searching && !document.hidden) await pollResults();
}

export function watchSearch() {
  setTimeout(async () => {
    // connection.js sees to a server that has stopped or changed.
    await poll().catch((error) => error instanceof Unanswered || error instanceof Outdated || complain(error.message));
    watchSearch();
  }, MILLISECONDS_BETWEEN_POLLS);
}
