// A state as the page's address, so that a reload, a link and Back all restore it:
//   #table=ttt&position=O...X....&side=left&steps=l_R4-1y_L0-2p&at=2&mode=play&you=left&hints=off
// A step is the side to move, a capital if a move led to it; each site that changed, with its state;
// t and the route of a piece; and y or p, if the move was yours or posdb's.

import { kindOf } from "./kinds.js";
import { changedSites, isSameStep, stepOf } from "./line.js";

const STEP = /^([lrLR])(\d+-\d+(?:\.\d+-\d+)*)?(?:t(\d+(?:\.\d+)*))?([yp])?$/;

function spellSteps(line, root) {
  return line.map(({ states, side, isMove, route, by }, i) => {
    const changes = changedSites(i === 0 ? root : line[i - 1].states, states).map((site) => `${site}-${states[site]}`);
    const way = route?.length > 0 ? `t${route.join(".")}` : "";
    return (isMove ? side[0].toUpperCase() : side[0]) + changes.join(".") + way + (by?.[0] ?? "");
  }).join("_");
}

export function addressOf(state, game, position) {
  const { table, mode, hints, you, line, at } = state;
  const fields = { table, position, side: stepOf(state).side };
  if (line.length > 1) Object.assign(fields, { steps: spellSteps(line, game.root), at });
  if (mode !== "explore") fields.mode = mode;
  if (mode === "play" || you !== "left") fields.you = you;
  if (!hints) fields.hints = "off";
  return `#${new URLSearchParams(fields)}`;
}

/** The link's `line` and `at`; nothing if they do not lead to `shown`, as when it was edited or cut short. */
export function lineIn(link, game, shown) {
  const line = [];
  for (const text of link.get("steps")?.split("_") ?? []) {
    const [, letter, changes, way, by] = STEP.exec(text) ?? [];
    if (!letter) return null;
    const states = [...line.at(-1)?.states ?? game.root];
    for (const [site, state] of changes?.split(".").map((change) => change.split("-").map(Number)) ?? []) {
      if (site >= states.length || !kindOf(game).isState(game, state, site)) return null;
      states[site] = state;
    }
    const route = way?.split(".").map(Number);
    if (route?.some((site) => site >= game.names.length)) return null;
    const side = "lL".includes(letter) ? "left" : "right";
    line.push({ states, side, isMove: "LR".includes(letter), route, by: { y: "you", p: "posdb" }[by] });
  }
  const at = Number(link.get("at") ?? line.length - 1);
  return line[at] && isSameStep(line[at], shown) ? { line, at } : null;
}
