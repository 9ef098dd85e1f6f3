// What can truly be said of a run at one moment.
/** @import {Held, LoopEvent, Run} from "./run.js" */
import { failedOf } from "./run.js";
import { formatCount, formatTime, several } from "./words.js";

/**
 * @typedef {object} Moment
 * @property {"idle" | "working" | "spinning" | "asleep" | "unknown" | "failed"} status
 * @property {string} headline
 * @property {LoopEvent} [event] The latest, unless the run is over or has not begun.
 * @property {LoopEvent} [holder] The event that says what the loop holds.
 * @property {boolean} [isAbandoned] Whether none of that will ever run.
 */

/**
 * The position of the event with which an error stopped the loop for good, or -1.
 * @param {Run} run @returns {number}
 */
function stoppedAt({ error, events }) {
  if (!error) return -1;
  const lastCall = events.findLastIndex((event) => event.running);
  if (events[lastCall]?.kind === "throws") return lastCall;
  return events.findLastIndex((event) => event.kind === "gives_up");
}

/** @param {Run} run @returns {string} */
const endedBy = (run) => `Ended by an error: ${run.error}`;

/** @param {{name: string}} sleep @returns {string} */
const callOf = ({ name }) => name.replace("asleep in ", "");

/** @param {Run} run @returns {Moment} */
function endOf(run) {
  if (run.error) {
    return { status: "failed", headline: endedBy(run), holder: run.events[stoppedAt(run)], isAbandoned: true };
  }
  const failed = failedOf(run.sources).length;
  if (failed === 0) return { status: "idle", headline: "Finished" };
  // Format 1 does not say whether the program outlived the failure.
  const ending = run.version < 2 ? "Ended" : "Finished";
  return { status: "idle", headline: `${ending}: ${formatCount(failed)} of ${formatCount(run.sources.length)} failed` };
}

/** @param {Run} run @param {number} position Of the latest event. @param {number} time @returns {Moment} */
export function momentOf(run, position, time) {
  if (time >= run.wall) return endOf(run);
  if (run.isCutShort && position === run.events.length - 1) {
    return { status: "unknown", headline: "No more was recorded" };
  }
  const event = run.events[position];
  const stop = stoppedAt(run);
  if (stop >= 0 && position >= stop) return { ...endOf(run), event };

  const own = run.events.findLast((other, at) => at <= position && !other.helper_thread);
  const seen = { event, holder: event };
  if (!own) return { status: "idle", headline: "Starting", ...seen };
  const { sleep } = own;
  if (sleep && time < sleep.end) {
    if (sleep.hidesWork) return { status: "unknown", headline: `In ${callOf(sleep)}: sleeps not recorded`, ...seen };
    const limit = sleep.timeout_ms ? `, ${formatCount(sleep.timeout_ms)} ms at most` : "";
    return { status: "asleep", headline: `Asleep in ${callOf(sleep)}${limit}`, ...seen };
  }
  if (own.kind === "spins") return { status: "spinning", headline: "Spinning", ...seen };
  return { status: "working", headline: "Working", ...seen };
}

/** @param {Run} run @param {number | undefined} source @returns {string} */
export const labelOf = (run, source) => run.sources[source ?? -1]?.label ?? "";

/** What a callback waits for, in the story's words, if that is known. @param {Run} run @param {Held} held @returns {string} */
export function nameOf(run, { name, source, fd, socket, due, wake_up }) {
  const label = labelOf(run, source);
  if (wake_up) return label ? `${label}'s wake-up` : "a wake-up";
  if (name || !label) return name ?? "";
  if (fd !== undefined) return `${label}'s ${socket === undefined ? "descriptor" : socket ? "socket" : "pipe"}`;
  return due === undefined ? "" : `${label}'s timer`;
}

/** As the trace has it. @param {Run} run @param {LoopEvent} event @returns {string} */
export const plainWords = (run, { source, name }) => (labelOf(run, source) ? `${labelOf(run, source)}: ${name}` : name);

/** @param {Run} run @param {LoopEvent} event @returns {string} */
export function describeEvent(run, event) {
  const { name, begin, end, kind, visits = 0, bytes, helper_thread } = event;
  if (kind === "sleeps") return `${event.sleep?.hidesWork ? `in ${callOf(event)}` : name} for ${formatTime(end - begin)}`;
  if (kind === "spins") return `${several(visits, "visit")} in ${formatTime(end - begin)} found nothing to do`;
  if (event.subject?.state) {
    const task = plainWords(run, { ...event, name: name.replace("a task", () => event.subject?.name ?? "") });
    return kind === "waits" ? `${task} for ${event.subject.for}` : task;
  }
  const held = kind === "calls" ? event.running : event.subject;
  if (held && (held.fd !== undefined || held.due !== undefined)) {
    const thing = nameOf(run, held) || (held.fd === undefined ? "a timer" : `descriptor ${held.fd}`);
    return name.replace(/a descriptor|a timer/, () => thing) + (held.for && kind !== "drops" ? ` to ${held.for}` : "");
  }
  return plainWords(run, event) + (bytes ? ` ${several(bytes, "byte")}` : "") + (helper_thread ? ", on a helper thread" : "");
}
