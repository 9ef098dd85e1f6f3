// A moment as the part of an address after the #, which docs/traces.md describes.
/** @import {Run} from "./run.js" */
import { describeEvent, plainWords } from "./moment.js";
import { eventAt } from "./run.js";
import { durationOf } from "./timeline.js";

/**
 * @typedef {{name: string, title: string, runs: Run[]}} Group
 * @typedef {{group: number, run: number, event: number, time: number, from: number, to: number}} Position
 */

/** @param {Group[]} groups @param {Position} position @returns {string} */
export function addressOf(groups, { group, run, event, time, from, to }) {
  const { name, runs } = groups[group];
  const { program, events, wall } = runs[run];
  const fields = new URLSearchParams(name ? { round: name } : {});
  fields.set("run", runs.findIndex((other) => other.program === program) === run ? program : `${run + 1}`);
  if (events[event]?.begin === time) fields.set("event", `${event + 1}`);
  else fields.set("ms", time === wall ? "end" : `${+time.toFixed(3)}`);
  if (from > 0 || to < durationOf(runs)) fields.set("zoom", `${+from.toFixed(3)}-${+to.toFixed(3)}`);
  return `#${fields}`;
}

/**
 * @param {Group[]} groups @param {string} address
 * @returns {{position: Position, unknown: string[]}} And the fields that match nothing here.
 */
export function readAddress(groups, address) {
  const fields = new URLSearchParams(address.slice(1));
  /** @type {string[]} */
  const unknown = [];
  /**
   * The position of the item that a field names, or numbers from 1.
   * @template T @param {string} field @param {T[]} items @param {(item: T, words: string) => boolean} matches
   */
  function find(field, items, matches) {
    const words = fields.get(field);
    if (words === null) return undefined;
    const at = /^\d+$/.test(words) ? Number(words) - 1 : items.findIndex((item) => matches(item, words));
    if (items[at]) return at;
    unknown.push(`${field} “${words}”`);
    return undefined;
  }

  const group = find("round", groups, ({ name }, words) => name === words) ?? 0;
  const { runs } = groups[group];
  const run = find("run", runs, ({ program }, words) => program === words) ?? 0;
  const { events, wall } = runs[run];
  const event = find("event", events, (one, words) =>
    [describeEvent, plainWords].some((describe) => describe(runs[run], one).includes(words)));
  const ms = fields.get("ms") === "end" ? wall : Number(fields.get("ms")) || 0;
  const time = event === undefined ? Math.min(Math.max(ms, 0), durationOf(runs)) : events[event].begin;
  const [from, to] = (fields.get("zoom") ?? "").split("-").map(Number);
  const range = from < to ? { from, to } : { from: 0, to: durationOf(runs) };
  return { position: { group, run, event: event ?? eventAt(runs[run], time), time, ...range }, unknown };
}
