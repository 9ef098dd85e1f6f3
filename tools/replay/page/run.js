// A trace of any format, as the page and the figures use it. All times here are milliseconds.

/**
 * @typedef {{file: string, line: number, lines: string[]}} Excerpt
 * @typedef {{missing?: string, file?: string, from: number, to: number, excerpts: Excerpt[]}} Code
 * @typedef {{function?: string, name?: string, code?: number, source?: number, ahead?: boolean, fd?: number,
 *            socket?: boolean, for?: string, due?: number, every?: number, wake_up?: boolean, state?: "waiting" | "ready" | "running"}} Held
 *            A callback that the loop is holding, or if it has a state, a task.
 * @typedef {{count: number, first: Held[]}} Holding
 * @typedef {"queue" | "watches" | "timers" | "tasks"} Place
 * @typedef {{name: string, begin: number, end: number}} Span
 * @typedef {Span & Record<Place, Holding> & {kind: string, source?: number, bytes?: number,
 *            visits?: number, timeout_ms?: number, helper_thread?: boolean, running?: Held,
 *            subject?: Held, code?: number, concerned?: Held, sleep?: Sleep}} LoopEvent
 * @typedef {Span & {timeout_ms?: number, code?: number, hidesWork?: boolean}} Sleep
 * @typedef {{name: string, label: string, spans: Span[], failure?: Span}} Source
 * @typedef {{wall: number, cpu: number}} Times
 * @typedef {Times & {program: string, version: number, error: string, process?: Times,
 *            sources: Source[], sleeps: (Sleep & {asleep: number})[], events: LoopEvent[],
 *            code: Code[], isCutShort: boolean, placesUsed: Place[]}} Run
 * @typedef {{otherData: Times & {version: number, program: string, error?: string,
 *                                sources: string[], events_left_out: number},
 *            traceEvents: {ph: string, cat?: string, name: string, tid: number, ts: number,
 *                          dur: number, args?: any}[],
 *            callbacks?: Held[], code?: any[]}} Trace
 */

const firstSourceRow = 10;

/** @type {Place[]} */
export const places = ["queue", "watches", "timers", "tasks"];
/** @type {Holding} */
export const nothingHeld = { count: 0, first: [] };

/**
 * Formats from 2 on number their callbacks, and leave out a place that has not changed.
 * @param {any} args @param {Held[]} callbacks @param {LoopEvent | undefined} previous
 */
function readDetails(args, callbacks, previous) {
  const details = { ...args, running: callbacks[args.running], subject: callbacks[args.subject] };
  for (const place of places) {
    const first = args[place]?.first.map((/** @type {number} */ number) => callbacks[number]);
    details[place] = first ? { count: args[place].count, first } : (previous?.[place] ?? nothingHeld);
  }
  return details;
}

/**
 * Format 1 leaves out a place that is empty, and takes a promise's chain of next ticks for a spin.
 * @param {any} args @param {Map<string, Held>} known So that one callback is one object, as in later formats.
 */
function readOldDetails(args, known) {
  const shared = (/** @type {Held} */ held) => {
    const key = JSON.stringify(held);
    if (!known.has(key)) known.set(key, held);
    return known.get(key);
  };
  const details = { ...args, running: shared(args.running) };
  for (const place of places) {
    details[place] = args[place] ? { ...args[place], first: args[place].first.map(shared) } : nothingHeld;
  }
  const isChain = args.kind === "spins" && details.queue.first[0]?.ahead;
  return isChain ? { ...details, kind: "calls", name: "ran next ticks" } : details;
}

/** Formats from 3 on quote one line. @param {Excerpt & {first: number, missing?: string}} code @returns {Code} */
const readCode = ({ file, line, first, lines, missing }) =>
  ({ file, missing, from: line, to: line, excerpts: missing ? [] : [{ file, line: first, lines }] });

/**
 * Gives each event the callback that it is about, if that belongs in one of the loop's lists.
 * @param {LoopEvent[]} events
 */
function findConcerned(events) {
  /** @type {Held | undefined} The watch that is running, for as long as the loop still holds it. */
  let awake;
  const isRunning = (/** @type {Held} */ task) => task.state === "running";
  for (const event of events) {
    const { kind, subject, running } = event;
    if (kind === "calls" && running?.fd !== undefined) awake = running;
    const isGone = kind === "drops" ? subject === awake : subject && subject.fd === awake?.fd;
    if (running !== awake || isGone) awake = undefined;
    if (kind === "holds" || subject?.state) event.concerned = subject;
    else if (kind === "calls") event.concerned = running;
    else if (kind !== "drops" && !event.helper_thread) event.concerned = awake ?? event.tasks.first.find(isRunning);
  }
}

/**
 * Gives each event the main thread's latest sleep. A "sleep" in which that thread does more than one
 * insert is really a library's whole loop, which tells of neither its sleeps nor its work.
 * @param {Run} run
 */
function findSleeps({ events, sleeps }) {
  /** @type {Sleep | undefined} */
  let sleep;
  for (const event of events) {
    const isOwnWork = !event.helper_thread && !event.name.endsWith(" recording");
    if (event.kind === "sleeps") sleep = event;
    else if (sleep && event.begin < sleep.end - 1e-6 && isOwnWork) sleep.hidesWork = true;
    event.sleep = sleep;
  }
  for (const { begin, end } of events.filter((event) => event.sleep === event && event.sleep.hidesWork)) {
    for (const span of sleeps) span.hidesWork ||= span.begin < end && span.end > begin;
  }
}

/** @param {Trace} trace @param {string[]} labels Short names for its sources. @returns {Run} */
export function readRun({ otherData: about, traceEvents, callbacks = [], code = [] }, labels = about.sources) {
  /** @type {Run} */
  const run = {
    program: about.program,
    version: about.version,
    error: about.error ?? "",
    wall: about.wall / 1000,
    cpu: about.cpu / 1000,
    sources: about.sources.map((name, at) => ({ name, label: labels[at], spans: [] })),
    sleeps: [],
    events: [],
    code: about.version < 3 ? code : code.map(readCode),
    isCutShort: about.events_left_out > 0,
    placesUsed: [],
  };
  const known = new Map();
  for (const { ph, cat, name, tid, ts, dur, args } of traceEvents) {
    if (ph !== "X") continue;
    const span = { name, begin: ts / 1000, end: (ts + dur) / 1000 };
    if (cat === "phase") run.sources[tid - firstSourceRow].spans.push(span);
    if (cat === "failure") run.sources[tid - firstSourceRow].failure = span;
    if (cat === "sleep") run.sleeps.push({ ...span, asleep: args.asleep / 1000 });
    if (cat !== "event") continue;
    const details = run.version < 2 ? readOldDetails(args, known) : readDetails(args, callbacks, run.events.at(-1));
    run.events.push({ ...span, ...details });
  }
  findConcerned(run.events);
  findSleeps(run);
  run.placesUsed = places.filter((place) => run.events.some((event) => event[place].count > 0));
  return run;
}

/**
 * The position of the last event that has begun, or -1.
 * @param {Run} run @param {number} time @returns {number}
 */
export const eventAt = (run, time) => run.events.findLastIndex((event) => event.begin <= time);

/** @param {Source[]} sources @returns {Source[]} */
export const failedOf = (sources) => sources.filter((source) => source.failure);
