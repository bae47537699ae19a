// Follows a link, which may have been written by hand. Of a broken one, each sound part still counts.

import { lineIn } from "./address.js";
import { show, startOf, stepsIn } from "./explorer.js";
import { setLinkBroken } from "./history.js";
import { begun, extended, stepOf } from "./line.js";
import { complain } from "./notices.js";
import { catalogue, outlineOf, Refused } from "./server.js";

/** The state at the link's position, or else at a start. */
async function placeIn(link, side, faults) {
  const { tables } = catalogue;
  const wanted = link.get("table") ?? tables[0];
  const table = tables.includes(wanted) ? wanted : tables[0];
  const game = await outlineOf(table);
  try {
    if (table !== wanted) throw new Refused(`no table is named '${wanted}'; choose one from the Table menu`);
    if (!link.has("position")) return begun({ table }, [startOf(game, side)]);
    let place = begun({ table }, await stepsIn(table, link.get("position"), side));
    if (side && side !== stepOf(place).side) place = extended(place, { states: stepOf(place).states, side });
    return { ...place, ...lineIn(link, game, stepOf(place)) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    faults.push(`${error.message}. Here is the start of ${table} instead`);
    return begun({ table }, [startOf(game)]);
  }
}

/** `settings` overrule the link's. */
export async function follow(address, settings = {}) {
  const link = new URLSearchParams(address.slice(1));
  const faults = [];
  const choice = (name, values) => {
    if (values.includes(link.get(name))) return link.get(name);
    if (link.has(name)) faults.push(`its ${name} must be ${values.join(" or ")}`);
  };
  const mode = choice("mode", ["explore", "play", "setup"]) ?? "explore";
  const hints = choice("hints", ["on", "off"]) !== "off";
  const you = choice("you", ["left", "right"]);
  const side = choice("side", ["left", "right", "auto"]);
  const place = await placeIn(link, side === "auto" ? undefined : side, faults);
  setLinkBroken(faults.length > 0);
  await show({ ...place, mode, hints, you: you ?? (mode === "play" ? stepOf(place).side : "left"), ...settings }, false);
  if (faults.length > 0) complain(`This link is broken: ${faults.join("; ")}`);
}
