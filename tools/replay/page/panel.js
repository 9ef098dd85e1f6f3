// The loop's state at one moment, in words. Everything from a trace goes in as text.

/** @typedef {import("./run.js").Held} Callback */
/** @typedef {import("./run.js").Span} Moment */
/** @typedef {import("./run.js").Run} Recorded */

/** @param {string} selector @returns {HTMLElement} */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {Recorded} run @param {number | undefined} source @returns {string} */
const nameOf = (run, source) => run.sources[source ?? -1]?.name ?? "";

/** @param {Recorded} run @param {number} position @param {number} time @returns {string[]} */
function statusOf(run, position, time) {
  if (time >= run.wall) return ["over", "Finished"];
  if (run.isCutShort && position === run.events.length - 1) return ["over", "No more was recorded"];
  const past = run.events.slice(0, position + 1);
  const sleep = past.findLast((event) => event.details.kind === "sleeps");
  if (sleep && time < sleep.end) {
    const limit = sleep.details.timeout_ms;
    return ["asleep", `A${sleep.name.slice(1)}${limit ? `, ${limit} ms at most` : ""}`];
  }
  const own = past.findLast((event) => !event.details.helper_thread);
  if (!own) return ["over", "Starting"];
  return own.details.kind === "spins" ? ["spinning", "Spinning"] : ["working", "Working"];
}

/** @param {Recorded} run @param {Moment} event @returns {string} */
function describeEvent(run, { name, begin, end, details }) {
  const lasted = `${(end - begin).toFixed(1)} ms`;
  if (details.kind === "sleeps") return `${name} for ${lasted}`;
  if (details.kind === "spins") {
    return `${details.visits?.toLocaleString("en")} visits in ${lasted} found nothing to do`;
  }
  const source = nameOf(run, details.source);
  const bytes = details.bytes ? ` ${details.bytes.toLocaleString("en")} bytes` : "";
  const where = details.helper_thread ? ", on a helper thread" : "";
  return `${source ? `${source}: ` : ""}${name}${bytes}${where}`;
}

/** @param {Recorded} run @param {Callback} held @param {number} time @returns {string} */
function describeHeld(run, held, time) {
  const source = nameOf(run, held.source);
  const owner = source || held.function;
  if (held.fd !== undefined) return `${held.for} ${held.fd}: ${owner}`;
  if (held.due !== undefined) {
    const wait = Math.max(0, held.due / 1000 - time);
    return `${wait < 10_000 ? `${wait.toFixed(0)} ms` : `${(wait / 1000).toFixed(1)} s`}: ${owner}`;
  }
  return `${held.ahead ? "next tick: " : ""}${source ? `${source}: ` : ""}${held.function}`;
}

/** @param {string} words @param {string} style @returns {HTMLElement} */
function item(words, style) {
  return Object.assign(document.createElement("li"), { textContent: words, title: words, className: style });
}

/**
 * @param {Recorded} run @param {"queue" | "watches" | "timers"} place
 * @param {import("./run.js").Details} details @param {number} time
 */
function showPlace(run, place, details, time) {
  const { count = 0, first = [] } = details[place] ?? {};
  const room = place === "timers" ? 3 : 10;
  const shown = first.slice(0, count > room ? room - 1 : room);
  const items = shown.map((held) => {
    const isConcerned = held.source !== undefined && held.source === details.source;
    return item(describeHeld(run, held, time), isConcerned ? "concerned" : "");
  });
  if (count > shown.length) items.push(item(`and ${count - shown.length} more`, "note"));
  const isUsed = run.events.some((event) => event.details[place]);
  if (count === 0) items.push(item(isUsed ? "none" : "none in this whole run", "note"));
  element(`#${place} span`).textContent = count > 0 ? `${count}` : "";
  element(`#${place} ul`).replaceChildren(...items);
}

/** @param {Recorded} run @param {string} status @param {Moment | undefined} event */
function showRunning(run, status, event) {
  const held = event?.details.running;
  let line = item("nothing", "note");
  if (status === "spinning") line = item("each in turn, to no effect", "note");
  if (status === "working") line = item("no callback", "note");
  if (status === "working" && held) {
    const source = nameOf(run, held.source);
    line = item(`the lambda in ${held.function}${source ? `, for ${source}` : ""}`, "concerned");
  }
  element("#running ul").replaceChildren(line);
}

/** @param {Recorded} run @param {number} position Of the latest event. @param {number} time */
export function showPanel(run, position, time) {
  const [status, headline] = statusOf(run, position, time);
  const event = status === "over" ? undefined : run.events[position];
  element("#program").textContent = run.program;
  element("#clock").textContent = `${time.toFixed(2)} ms`;
  Object.assign(element("#status"), { className: status, textContent: headline });
  element("#event").textContent = event
    ? `${position + 1}/${run.events.length} · ${describeEvent(run, event)}`
    : "";
  showRunning(run, status, event);
  for (const place of /** @type {const} */ (["queue", "watches", "timers"])) {
    showPlace(run, place, event?.details ?? {}, time);
  }
}
