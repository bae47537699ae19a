// Tasks run one after another, so that quick clicks never act on a position that has gone.

let pending = Promise.resolve();
let waiting = 0;

export const isIdle = () => waiting === 0;

/** `task` must not throw. */
export function enqueue(task) {
  document.body.setAttribute("aria-busy", ++waiting > 0);
  pending = pending.then(task).finally(() => document.body.setAttribute("aria-busy", --waiting > 0));
}
