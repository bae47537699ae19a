// Actions run one after another, so that quick clicks never act on a position that has gone.

import { byId, sentence } from "./dom.js";
import { Unanswered } from "./server.js";

const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 15000;

let pending = Promise.resolve();
let waiting = 0;
let retryTimer;

/** Shows a message, wherever the page is scrolled to; or with none, hides it. */
export function complain(message = "", retry = null) {
  byId("error").textContent = sentence(message);
  byId("trouble").hidden = message === "";
  byId("retry").hidden = retry === null;
  byId("retry").onclick = retry;
}

/** Runs `stages` in order, and `failed` if one throws. One with no answer is tried again. */
export function enqueue(stages, failed, pause = FIRST_PAUSE) {
  clearTimeout(retryTimer);
  document.body.setAttribute("aria-busy", ++waiting > 0);
  pending = pending.then(async () => {
    const isRetry = pause > FIRST_PAUSE;
    if (!isRetry) complain();
    const rest = [...stages];
    try {
      for (; rest.length > 0; rest.shift()) await rest[0]();
      if (isRetry && !byId("retry").hidden) complain();
    } catch (error) {
      const retry = () => enqueue(rest, failed, Math.min(2 * pause, LONGEST_PAUSE));
      // A later action takes the place of this one.
      const isDue = error instanceof Unanswered && waiting === 1;
      if (isDue) retryTimer = setTimeout(retry, pause);
      complain(error.message, isDue ? retry : null);
      failed();
    }
  }).finally(() => document.body.setAttribute("aria-busy", --waiting > 0));
}
