// A trace as the page and the figures use it. All times here are milliseconds.

/**
 * @typedef {{function: string, source?: number, ahead?: boolean, fd?: number, for?: string,
 *            due?: number, every?: number}} Held A callback that the loop is holding.
 * @typedef {{count: number, first: Held[]}} Holding
 * @typedef {{kind?: string, source?: number, bytes?: number, visits?: number, timeout_ms?: number,
 *            helper_thread?: boolean, asleep?: number, running?: Held, queue?: Holding,
 *            watches?: Holding, timers?: Holding}} Details
 * @typedef {{name: string, begin: number, end: number, details: Details}} Span
 * @typedef {{name: string, spans: Span[], failure?: Span}} Source
 * @typedef {{program: string, wall: number, cpu: number, sources: Source[], sleeps: Span[],
 *            events: Span[], isCutShort: boolean}} Run
 * @typedef {{otherData: {program: string, wall: number, cpu: number, sources: string[],
 *                        events_left_out: number},
 *            traceEvents: {cat?: string, name: string, tid: number, ts: number, dur: number,
 *                          args?: Details}[]}} Trace
 */

const firstSourceRow = 10;

/** @param {Trace} trace @returns {Run} */
export function readRun({ otherData: about, traceEvents }) {
  /** @type {Run} */
  const run = {
    program: about.program,
    wall: about.wall / 1000,
    cpu: about.cpu / 1000,
    sources: about.sources.map((name) => ({ name, spans: [] })),
    sleeps: [],
    events: [],
    isCutShort: about.events_left_out > 0,
  };
  for (const { cat, name, tid, ts, dur, args } of traceEvents) {
    const span = { name, begin: ts / 1000, end: (ts + dur) / 1000, details: args ?? {} };
    if (cat === "phase") run.sources[tid - firstSourceRow].spans.push(span);
    if (cat === "failure") run.sources[tid - firstSourceRow].failure = span;
    if (cat === "sleep") run.sleeps.push(span);
    if (cat === "event") run.events.push(span);
  }
  return run;
}

/**
 * The position of the last event that has begun, or -1.
 * @param {Run} run @param {number} time @returns {number}
 */
export function eventAt(run, time) {
  return run.events.findLastIndex((event) => event.begin <= time);
}
