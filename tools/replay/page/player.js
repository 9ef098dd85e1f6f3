// Where in which run the page is, and the keys, buttons and clicks that move it.
import { element, showPanel } from "./panel.js";
import { eventAt, readRun } from "./run.js";
import { drawTimelines, durationOf, timeOf, xOf } from "./timeline.js";

/** @type {{title: string, traces: import("./run.js").Trace[]}[]} */
const recorded = JSON.parse(element("#traces").textContent ?? "");
const groups = recorded.map(({ title, traces }) => ({ title, runs: traces.map(readRun) }));
const slowdowns = [20, 100, 1, 5];
const scrubber = /** @type {HTMLInputElement} */ (element("#scrubber"));
const state = { group: 0, run: 0, event: -1, time: 0, speed: 0, isPlaying: false, lastFrame: 0 };

const runs = () => groups[state.group].runs;
const openRun = () => runs()[state.run];

function show() {
  const x = `${xOf(state.time, durationOf(runs()))}`;
  for (const end of ["x1", "x2"]) element("#playhead").setAttribute(end, x);
  scrubber.value = `${state.time}`;
  element("#play").textContent = state.isPlaying ? "Pause" : "Play";
  element("#event").ariaLive = state.isPlaying ? "off" : "polite";
  const slowdown = slowdowns[state.speed];
  element("#speed").textContent = slowdown === 1 ? "real time" : `${slowdown} times slower`;
  showPanel(openRun(), state.event, state.time);
}

/** @param {number} time */
function goToTime(time) {
  state.time = Math.min(Math.max(time, 0), durationOf(runs()));
  state.event = eventAt(openRun(), state.time);
  show();
}

/** @param {number} by */
function stepEvents(by) {
  const { events, wall } = openRun();
  const position = (state.time >= wall ? events.length : state.event) + by;
  state.isPlaying = false;
  if (position < 0 || position >= events.length) return goToTime(position < 0 ? 0 : wall);
  Object.assign(state, { event: position, time: events[position].begin });
  show();
}

/** @param {number} group @param {number} run */
function choose(group, run) {
  state.group = group % groups.length;
  state.run = Math.min(Math.max(run, 0), runs().length - 1);
  element("#timelines").innerHTML = drawTimelines(runs(), (at) => at === state.run);
  const chart = /** @type {SVGSVGElement} */ (document.querySelector("svg"));
  chart.insertAdjacentHTML(
    "beforeend",
    `<line id="playhead" y1="0" y2="${chart.viewBox.baseVal.height - 60}" stroke="black" stroke-width="2"/>`,
  );
  chart.onclick = (click) => {
    const point = new DOMPoint(click.x, click.y).matrixTransform(chart.getScreenCTM()?.inverse());
    const row = /** @type {Element} */ (click.target).closest("g")?.dataset.run;
    state.time = timeOf(point.x, durationOf(runs()));
    choose(state.group, Number(row ?? state.run));
  };
  for (const [at, tab] of [...element("#groups").children].entries()) {
    tab.ariaPressed = `${at === state.group}`;
  }
  scrubber.max = `${durationOf(runs())}`;
  goToTime(state.time);
}

/** @param {number} now */
function onFrame(now) {
  if (state.isPlaying) {
    const time = state.time + (now - state.lastFrame) / slowdowns[state.speed];
    state.isPlaying = time < durationOf(runs());
    goToTime(time);
  }
  state.lastFrame = now;
  requestAnimationFrame(onFrame);
}

function playOrPause() {
  state.isPlaying = !state.isPlaying;
  if (state.isPlaying && state.time >= durationOf(runs())) goToTime(0);
  show();
}

function changeSpeed() {
  state.speed = (state.speed + 1) % slowdowns.length;
  show();
}

/** @param {KeyboardEvent} key */
function onKey(key) {
  const move = (/** @type {number} */ by) =>
    key.shiftKey ? goToTime(state.time + (by * durationOf(runs())) / 100) : stepEvents(by);
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": playOrPause,
    arrowleft: () => move(-1),
    arrowright: () => move(1),
    pageup: () => move(-1), // What a presenter's remote sends.
    pagedown: () => move(1),
    arrowup: () => choose(state.group, state.run - 1),
    arrowdown: () => choose(state.group, state.run + 1),
    home: () => goToTime(0),
    end: () => goToTime(Infinity),
    r: () => choose(state.group + 1, state.run),
    s: changeSpeed,
  };
  const action = actions[key.key.toLowerCase()];
  if (!action || key.ctrlKey || key.metaKey || key.altKey) return;
  key.preventDefault();
  action();
}

for (const [at, { title }] of groups.length > 1 ? groups.entries() : []) {
  const onclick = () => choose(at, state.run);
  element("#groups").append(Object.assign(document.createElement("button"), { textContent: title, onclick }));
}
element("#previous").onclick = () => stepEvents(-1);
element("#next").onclick = () => stepEvents(1);
element("#play").onclick = playOrPause;
element("#speed").onclick = changeSpeed;
scrubber.oninput = () => goToTime(scrubber.valueAsNumber);
document.onkeydown = onKey;
choose(0, 0);
requestAnimationFrame(onFrame);
