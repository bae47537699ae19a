// Messages that stay in sight however the page is scrolled.

import { byId, sentence } from "./dom.js";

/** Why the server is out of reach, if it is. Only its return ends that, whatever else is done. */
export let outage = "";

/** With no words, these two hide their message. */
export function complain(message = "") {
  byId("error").textContent = sentence(message);
  byId("trouble").hidden = message === "";
  byId("retry").hidden = message !== outage;
}

export function inform(message = "") {
  byId("information").textContent = message;
  byId("notice").hidden = message === "";
}

export function startOutage(message) {
  outage = message;
  complain(outage);
}

export function endOutage() {
  if (outage && !byId("retry").hidden) complain();
  outage = "";
}

/** Takes away what was said of the action before. */
export function clearNotices() {
  if (!outage) complain();
  inform();
}

/** Repeats the headline and the line under it, if the page is scrolled past them. */
export function echoStatus() {
  if (byId("verdict").getBoundingClientRect().top >= 0) return;
  inform(["verdict", "forecast"].map((id) => sentence(byId(id).textContent)).join(" "));
}
