// Runs actions, and keeps the page true to a server that may stop, or return with other tables.
// An action that fails is dropped, since by the time that the server is back it would come as a surprise.

import { replyIfDue } from "./actions.js";
import { drawMenu } from "./controls.js";
import { draft, dropDraft } from "./entry.js";
import { addressShown, draw, state, view } from "./explorer.js";
import { addressNow, coverAddress } from "./history.js";
import { follow } from "./link.js";
import { clearNotices, complain, echoStatus, endOutage, inform, outage, startOutage } from "./notices.js";
import { enqueue } from "./queue.js";
import { ask, catalogue, loadCatalogue, Outdated, Unanswered } from "./server.js";

const MILLISECONDS_BETWEEN_CHECKS = 2000;

let isLoaded = false;

async function load() {
  await loadCatalogue();
  drawMenu(catalogue.tables);
  await follow(addressNow());
  isLoaded = true;
}

function reload() {
  isLoaded = false;
  inform("The server's tables have changed.");
  return run();
}

/** Until the server's tables are shown, all that any action does is to load them. */
export async function run(action) {
  const before = view;
  try {
    await (isLoaded ? action() : load());
    await replyIfDue();
    if (view !== before) endOutage();
    if (view !== before && (view.over || view.illegal)) echoStatus();
  } catch (error) {
    if (error instanceof Outdated) await reload();
    else if (error instanceof Unanswered) startOutage(error.message);
    else complain(error.message);
  } finally {
    draw();
  }
}

/** Does what the user has asked for, and then lets posdb reply. */
export function act(action) {
  const edit = draft;
  enqueue(() => {
    clearNotices();
    return run(async () => {
      const before = view;
      await action();
      if (view !== before) dropDraft(edit);
    });
  });
}

/** After Back, Forward or an edit of the address. Back should not give away results that have been hidden since. */
export function navigate(entry) {
  const address = entry?.address ?? addressNow();
  act(() => follow(address, entry ? { hints: state.hints } : {}).catch((error) => {
    if (!(error instanceof Outdated)) coverAddress(addressShown());
    throw error;
  }));
}

export async function checkServer() {
  const error = await ask("tables").then(() => null, (reason) => reason);
  if (error instanceof Unanswered) {
    if (!outage) startOutage(error.message);
  } else if (outage || error instanceof Outdated) {
    endOutage();
    enqueue(() => run(() => ask("tables")));
  }
}

export function watchServer() {
  setTimeout(async () => {
    if (!document.hidden) await checkServer();
    watchServer();
  }, MILLISECONDS_BETWEEN_CHECKS);
}
