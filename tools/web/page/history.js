// The address bar, and the browser's history. Each of the page's own entries keeps its address, since
// the bar goes on showing the board's when Back cannot be followed.

let isBroken = false;

export const addressNow = () => location.hash || location.search;

/** A broken link stays in the bar, where it can be corrected, until there is a new entry. */
export function setLinkBroken(value) {
  isBroken = value;
}

/** If it `isNew`, Back returns to the address before. */
export function writeAddress(address, isNew) {
  if (isBroken && !isNew) return;
  isBroken = false;
  history[isNew && address !== location.hash ? "pushState" : "replaceState"]({ address }, "", address);
}

/** Changes the bar, and not where the entry leads. */
export function coverAddress(address) {
  history.replaceState({ address: history.state?.address ?? addressNow() }, "", address);
}
