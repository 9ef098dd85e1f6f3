// The loop's state at one moment, in words.
/** @import {Held, Holding, Place, Run} from "./run.js" */
/** @import {Moment} from "./moment.js" */
import { showCode, showNoCode } from "./code.js";
import { element, make, reveal } from "./dom.js";
import { describeEvent, labelOf, momentOf, nameOf } from "./moment.js";
import { nothingHeld, places } from "./run.js";
import { formatCount, formatTime, formatTimes } from "./words.js";

const placeTitles = { queue: "Queued", watches: "Watched", timers: "Timers", tasks: "Tasks" };

/** @param {Held} held @returns {Place} */
const placeOf = (held) => (held.state ? "tasks" : held.fd !== undefined ? "watches" : held.due !== undefined ? "timers" : "queue");

/** Where a callback was handed over, or in an old trace, written. @param {Run} run @param {Held} held @returns {string} */
function originOf(run, held) {
  const code = run.code[held.code ?? -1];
  return held.function ?? (code?.file ? `${code.file.split("/").at(-1)}:${code.from}` : "a callback");
}

/** @param {Run} run @param {Held} held @param {number} time @returns {string} */
function describeHeld(run, held, time) {
  const name = nameOf(run, held) || originOf(run, held);
  if (held.fd !== undefined) {
    const isNamed = held.socket !== undefined && nameOf(run, held);
    return `${name}: ${held.for}${isNamed ? "" : ` (fd ${held.fd})`}`;
  }
  if (held.due !== undefined) return `${name}: ${held.due / 1000 > time ? `in ${formatTime(held.due / 1000 - time)}` : "due"}`;
  const source = labelOf(run, held.source);
  const whose = source ? `${source}: ${name}` : name;
  if (!held.state) return held.ahead ? `next tick: ${whose}` : whose;
  if (held.state === "running") return `${whose} is running`;
  const where = held.code === undefined ? "" : `, at ${originOf(run, held)}`;
  return `${whose} ${held.state === "ready" ? "is ready to run" : `waits for ${held.for}`}${where}`;
}

/** A task is out of the queue while it runs, but if the run is cut off there, it is lost too. @param {Place} place @param {Moment} moment @returns {Holding} */
function heldIn(place, { holder }) {
  const { count, first } = holder?.[place] ?? nothingHeld;
  const cutOff = holder?.kind === "gives_up" ? holder.running : undefined;
  if (place !== "queue" || !cutOff || placeOf(cutOff) !== place || first.includes(cutOff)) return { count, first };
  return { count: count + 1, first: [cutOff, ...first] };
}

/**
 * A list's rows, and how many callbacks they stand for.
 * @param {Run} run @param {Place} place @param {Moment} moment @param {number} time
 * @returns {{rows: HTMLElement[], count: number}}
 */
function drawRows(run, place, moment, time) {
  const { count, first } = heldIn(place, moment);
  const rowOf = (/** @type {Held} */ held) => make("li", "", describeHeld(run, held, time));
  const rows = first.map(rowOf);
  let unlisted = count - first.length;
  const concerned = moment.isAbandoned ? undefined : moment.event?.concerned;
  /** @type {HTMLElement[]} A trace lists only the first few, and the one in question may be further back. */
  const further = [];
  if (concerned && placeOf(concerned) === place) {
    const isCalled = moment.event?.kind === "calls" && place !== "watches";
    const isAtBack = place === "queue" && !concerned.ahead && unlisted > 0;
    const listed = isCalled || isAtBack ? undefined : rows[first.lastIndexOf(concerned)];
    const row = listed ?? rowOf(concerned);
    row.className = "concerned";
    if (isCalled) {
      // It has left the list, to run. One that repeats is in it again already, and is shown once.
      const again = first.findIndex(({ every, code }) => every && every === concerned.every && code === concerned.code);
      if (again >= 0) rows.splice(again, 1);
      else if (concerned.every && unlisted > 0) --unlisted;
      rows.unshift(row);
    } else if (!listed && unlisted > 0) {
      further.push(row);
      --unlisted;
    }
  }
  const others = unlisted > 0 ? [make("li", "note", `and ${formatCount(unlisted)} more`)] : [];
  return { rows: [...rows, ...others, ...further], count: rows.length + unlisted + further.length };
}

/** Steps 1 and 2 have none. Of any other that tells of none, nothing is known. @param {Run} run */
const hasNoLoop = (run) => /^step0[12]_/.test(run.program);

/** @param {Run} run @param {Place} place @param {Moment} moment @param {number} time */
function showPlace(run, place, moment, time) {
  const { holder, isAbandoned } = moment;
  const isUsed = run.placesUsed.includes(place);
  element(`#${place}`).hidden = place === "tasks" && !isUsed;
  const { rows, count } = drawRows(run, place, moment, time);
  const isUnknown = run.placesUsed.length === 0 ? !hasNoLoop(run) : run.isCutShort && !holder && time > 0;
  if (rows.length === 0) rows.push(make("li", "note", isUnknown ? "not recorded" : isUsed ? "none" : "none in this run"));

  const isLost = Boolean(isAbandoned) && count > 0;
  const title = isLost ? `${placeTitles[place]}, abandoned` : placeTitles[place];
  element(`#${place}`).className = isLost ? "abandoned" : isUsed ? "" : "unused";
  element(`#${place} h3`).replaceChildren(title, " ", make("span", "", count > 0 ? formatCount(count) : ""));
  const list = element(`#${place} ul`);
  list.replaceChildren(...rows);
  const concerned = list.querySelector(".concerned");
  if (concerned) reveal(list, concerned);
}

/** @type {Record<string, string>} What the line is to an event of each kind, if it did not simply do it. */
const lineTitles = {
  calls: "Calls back what this line handed over",
  spins: "Again and again",
  waits: "Waits in this line",
  wakes: "Will go on from this line",
  resumes: "Goes on from this line",
};

/**
 * The code that is worth showing, and why.
 * @param {Run} run @param {Moment} moment @param {number} position
 * @returns {[string, {code?: number, function?: string} | undefined]}
 */
function inHand(run, { status, event, holder, isAbandoned }, position) {
  const isOld = run.version < 3; // These know only where each lambda is written.
  if (isAbandoned && holder?.kind === "throws") return [isOld ? "Threw" : "Threw: what this line handed over", holder.running];
  if (!event) return ["", undefined];
  if (event.kind === "spins") {
    const task = event.queue.first.find((held) => held.source !== undefined);
    return [lineTitles.spins, task ?? (isOld ? event.running : event)];
  }
  if (status === "asleep" && event.sleep?.code !== undefined) return ["Asleep in this line", event.sleep];
  if (status !== "asleep" && event.code !== undefined) {
    if (event.kind === "drops" && event.code === event.subject?.code) return ["Ends what this line began", event];
    return [event.helper_thread ? "Asked for by this line" : (lineTitles[event.kind] ?? "Done by this line"), event];
  }
  if (event.running) return [isOld ? "Running" : "Running what this line handed over", event.running];
  if (status === "asleep") {
    const next = run.events.find((other, at) => at > position && !other.helper_thread);
    return [isOld ? "On waking" : "On waking: what this line handed over", next?.running];
  }
  return ["Stored for later", event.kind === "holds" ? event.subject : undefined];
}

/** @param {Run} run @param {Moment} moment @param {number} position */
function showRunning(run, moment, position) {
  const [why, shown] = inHand(run, moment, position);
  if (!shown) {
    const isOver = moment.status === "idle" || (moment.status === "failed" && !moment.event);
    element("#running").textContent = isOver ? "Nothing is running" : "Its line was not recorded";
    return showNoCode("");
  }
  element("#running").textContent = shown.function ? `${why}: the lambda in ${shown.function}` : why;
  showCode(run.code[shown.code ?? -1]);
}

/** @param {Run} run @param {number} position Of the latest event. @param {number} time */
export function showPanel(run, position, time) {
  const moment = momentOf(run, position, time);
  element("#program").textContent = run.program;
  element("#clock").textContent = `${time.toFixed(2)} ms`;
  Object.assign(element("#status"), { className: moment.status, textContent: moment.headline });
  element("#event").textContent = moment.event
    ? `${position + 1}/${run.events.length} · ${describeEvent(run, moment.event)}`
    : "";
  element("#times").textContent =
    `From the first request: ${formatTimes(run)}.` +
    (run.process ? ` The whole process, as in the terminal: ${formatTimes(run.process)}.` : "");
  element("#key").hidden = run.placesUsed.length === 0;
  for (const place of places) showPlace(run, place, moment, time);
  showRunning(run, moment, position);
}
