// Questions to posdb.

/** posdb has answered, and said no. */
export class Refused extends Error {}

/** posdb has not answered. */
export class Unanswered extends Error {}

/** posdb has been started again with other tables, so nothing that the page knows of them holds. */
export class Outdated extends Error {}

/** What is served. Every question quotes its `digest`, so that no answer comes from other tables. */
export let catalogue;
const outlines = new Map();

/** The server searches one position for each visitor: the last that they asked about. */
const visitor = Math.random().toString(36).slice(2);

async function fetchJson(route, query) {
  let response;
  let answer;
  try {
    response = await fetch(`page/${route}?${new URLSearchParams(query)}`, { cache: "no-store" });
    answer = await response.json();
  } catch {
    throw new Unanswered("The server does not answer. Is posdb serve still running?");
  }
  if (response.ok) return answer;
  if (response.status >= 500) throw new Error(`The server failed: ${answer.error}`);
  throw response.status === 409 ? new Outdated(answer.error) : new Refused(answer.error);
}

export const ask = (route, query = {}) =>
  fetchJson(route, catalogue ? { ...query, visitor, digest: catalogue.digest } : query);

export async function loadCatalogue() {
  catalogue = await fetchJson("tables", {});
  outlines.clear();
}

/** A table's board, rules and counts. */
export async function outlineOf(table) {
  if (!outlines.has(table)) outlines.set(table, await ask("outline", { table }));
  return outlines.get(table);
}
