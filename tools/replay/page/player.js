// Where in which run the page is, and the ways to move it.
/** @import {Times, Trace} from "./run.js" */
import { addressOf, readAddress } from "./address.js";
import { drawChart, movePlayhead, revealRun } from "./chart.js";
import { element } from "./dom.js";
import { showPanel } from "./panel.js";
import { eventAt, readRun } from "./run.js";
import { durationOf } from "./timeline.js";

/** @type {{name: string, title: string, runs: {trace: Trace, labels: string[], process?: Times}[]}[]} */
const recorded = JSON.parse(element("#traces").textContent ?? "");
export const groups = recorded.map((group) => ({
  ...group,
  runs: group.runs.map(({ trace, labels, process }) => ({ ...readRun(trace, labels), process })),
}));
export const state = { group: 0, run: 0, event: -1, time: 0, from: 0, to: 1, speed: 0, isPlaying: false };

const slowdowns = [20, 100, 1, 5];
const narrowestView = 0.05;
let addressTimer = 0;
let nextFrame = 0;
let noticedAt = "";

const runs = () => groups[state.group].runs;
const openRun = () => runs()[state.run];
/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function show() {
  const { from, to, time, isPlaying } = state;
  movePlayhead(time);
  Object.assign(element("#scrubber"), { min: from, max: to, value: time });
  element("#play").textContent = isPlaying ? "Pause" : "Play";
  element("#event").ariaLive = isPlaying ? "off" : "polite";
  const slowdown = slowdowns[state.speed];
  element("#speed").textContent = slowdown === 1 ? "real time" : `${slowdown}× slower`;
  showPanel(openRun(), state.event, time);
  const address = addressOf(groups, state);
  if (address !== noticedAt) element("#notice").textContent = "";
  // Only once it has come to rest, since browsers limit how often an address may change.
  clearTimeout(addressTimer);
  const { hash } = location; // If the reader has given another meanwhile, that is about to be followed.
  addressTimer = window.setTimeout(() => location.hash === hash && history.replaceState(null, "", address), 150);
}

/** Shows so many milliseconds, as nearly from `from` as the runs allow. @param {number} from @param {number} length */
function setView(from, length) {
  const whole = durationOf(runs());
  const fitted = clamp(length, narrowestView, whole);
  state.from = clamp(from, 0, whole - fitted);
  state.to = Math.min(state.from + fitted, whole);
  redraw();
}

export function redraw() {
  element("#choosing").hidden = runs().length < 2;
  drawChart(runs(), state.run, { from: state.from, to: state.to });
  for (const [at, tab] of [...element("#groups").children].entries()) tab.ariaPressed = `${at === state.group}`;
  show();
}

/** The view follows. @param {number} time @param {number} event */
function goTo(time, event) {
  Object.assign(state, { time, event });
  const length = state.to - state.from;
  if (time > state.to) return setView(time - 0.1 * length, length);
  if (time < state.from) return setView(time - 0.9 * length, length);
  show();
}

/** @param {number} wanted */
export function goToTime(wanted) {
  const time = clamp(wanted, 0, durationOf(runs()));
  goTo(time, eventAt(openRun(), time));
}

export const goToEnd = () => goToTime(openRun().wall);

/** @param {number} by */
export function stepEvents(by) {
  const { events, wall } = openRun();
  const position = (state.time >= wall ? events.length : state.event) + by;
  state.isPlaying = false;
  if (position < 0 || position >= events.length) return goToTime(position < 0 ? 0 : wall);
  goTo(events[position].begin, position);
}

/** @param {number} run */
export function chooseRun(run) {
  if (run === state.run || !runs()[run]) return;
  state.run = run;
  state.event = eventAt(openRun(), state.time);
  redraw();
  revealRun(run);
}

/** @param {number} group */
export function chooseGroup(group) {
  state.group = group % groups.length;
  state.run = Math.min(state.run, runs().length - 1);
  state.time = Math.min(state.time, durationOf(runs()));
  state.event = eventAt(openRun(), state.time);
  setView(0, Infinity);
}

/** @param {number} factor @param {number} about The time that stays where it is. */
export function zoom(factor, about = state.time) {
  const length = Math.max((state.to - state.from) / factor, narrowestView);
  setView(about - (length * (about - state.from)) / (state.to - state.from), length);
  if (state.time < state.from || state.time > state.to) goToTime(about);
}

/** To the chosen run, or if it is there already, to them all. */
export function fit() {
  const { wall } = openRun();
  setView(0, state.from === 0 && state.to === wall ? Infinity : wall);
  if (state.time > state.to) goToTime(state.to);
}

export function playOrPause() {
  state.isPlaying = !state.isPlaying;
  cancelAnimationFrame(nextFrame);
  if (state.isPlaying && state.time >= openRun().wall) goToTime(0);
  let last = performance.now();
  const onFrame = () => {
    if (!state.isPlaying) return;
    const now = performance.now();
    const time = Math.min(state.time + (now - last) / slowdowns[state.speed], durationOf(runs()));
    last = now;
    state.isPlaying = time < durationOf(runs());
    goToTime(time);
    nextFrame = requestAnimationFrame(onFrame);
  };
  nextFrame = requestAnimationFrame(onFrame);
  show();
}

export function changeSpeed() {
  state.speed = (state.speed + 1) % slowdowns.length;
  show();
}

export function followAddress() {
  const { position, unknown } = readAddress(groups, location.hash);
  Object.assign(state, position, { isPlaying: false });
  setView(position.from, position.to - position.from);
  goTo(position.time, position.event);
  revealRun(state.run);
  noticedAt = addressOf(groups, state); // The notice goes when the reader moves on from here.
  element("#notice").textContent = unknown.length > 0 ? `This replay has no ${unknown.join(" and no ")}.` : "";
}
