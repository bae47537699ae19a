// A state as the page's address, so that a reload, a link and Back all restore it:
//   #table=ttt&position=O...X....&side=left&steps=l_R4-1_L0-2&at=2&mode=play&you=left&hints=off
// A step is the side to move, a capital if a move led to it, and each site that changed with its state.

import { changedSites, stepOf } from "./line.js";
import { Refused } from "./server.js";

const STEP = /^([lrLR])(\d+-\d+(?:\.\d+-\d+)*)?$/;

function spellSteps(line, root) {
  return line.map(({ states, side, isMove }, i) => {
    const changes = changedSites(i === 0 ? root : line[i - 1].states, states).map((site) => `${site}-${states[site]}`);
    return (isMove ? side[0].toUpperCase() : side[0]) + changes.join(".");
  }).join("_");
}

export function addressOf(state, game, position) {
  const { table, mode, hints, you, line, at } = state;
  const fields = { table, position, side: stepOf(state).side };
  if (line.length > 1) Object.assign(fields, { steps: spellSteps(line, game.root), at });
  if (mode !== "explore") fields.mode = mode;
  if (mode === "play") fields.you = you;
  if (!hints) fields.hints = "off";
  return `#${new URLSearchParams(fields)}`;
}

/** A field that has one of a few values; by default, the first. */
export function choiceIn(link, name, values) {
  const value = link.get(name) ?? values[0];
  if (!values.includes(value)) throw new Refused(`its ${name} must be ${values.join(" or ")}`);
  return value;
}

/** The link's `line` and `at`; nothing if they do not lead to `shown`, as when it was edited or cut short. */
export function lineIn(link, game, shown) {
  const line = [];
  for (const text of link.get("steps")?.split("_") ?? []) {
    const [, letter, changes] = STEP.exec(text) ?? [];
    if (!letter) return null;
    const states = [...line.at(-1)?.states ?? game.root];
    for (const [site, state] of changes?.split(".").map((change) => change.split("-").map(Number)) ?? []) {
      if (site >= states.length || (game.shape !== "heaps" && state >= game.letters.length)) return null;
      states[site] = state;
    }
    line.push({ states, side: "lL".includes(letter) ? "left" : "right", isMove: "LR".includes(letter) });
  }
  const at = Number(link.get("at") ?? line.length - 1);
  return line[at]?.side === shown.side && changedSites(line[at].states, shown.states).length === 0 ? { line, at } : null;
}
