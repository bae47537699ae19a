// The box for a position or a list of moves. It shows the board's position, unless it holds a draft.

import { byId } from "./dom.js";

/** The latest edit of the box, until an action takes its place. */
export let draft = null;

/** The box grows to show all that is in it. */
export function fitEntry() {
  const box = byId("position");
  box.style.height = 0;
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

export function drawEntry(position) {
  if (!draft) byId("position").value = position;
  fitEntry();
}

/** What has been typed since `edit` stays. */
export function dropDraft(edit) {
  if (draft === edit) draft = null;
}

byId("position").oninput = (event) => {
  draft = event;
  fitEntry();
};
byId("position").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  byId("entry").requestSubmit();
};
