// The keys, buttons and clicks.
import { pointedAt } from "./chart.js";
import { element, make } from "./dom.js";
import { changeSpeed, chooseGroup, chooseRun, fit, followAddress, goToEnd, goToTime } from "./player.js";
import { groups, playOrPause, redraw, state, stepEvents, zoom } from "./player.js";

/** Whether the browser has a use of its own for that key. @param {KeyboardEvent} key */
function isBrowsers({ key, target, ctrlKey, metaKey, altKey }) {
  const focused = /** @type {Element} */ (target);
  if (ctrlKey || metaKey || altKey || (key === " " && focused.matches("button"))) return true;
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  if (isSideways) return focused.matches("#code") && focused.scrollWidth > focused.clientWidth + 1;
  const canScroll = (/** @type {Element} */ frame) => frame.scrollHeight > frame.clientHeight + 1;
  const scrolls = canScroll(document.documentElement) || (focused.matches("#code, ul") && canScroll(focused));
  return scrolls && ["ArrowUp", "ArrowDown", "PageUp", "PageDown"].includes(key);
}

/** @param {KeyboardEvent} key */
function onKey(key) {
  const move = (/** @type {number} */ by) =>
    key.shiftKey ? goToTime(state.time + (by * (state.to - state.from)) / 100) : stepEvents(by);
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": playOrPause,
    arrowleft: () => move(-1),
    arrowright: () => move(1),
    pageup: () => move(-1), // What a presenter's remote sends.
    pagedown: () => move(1),
    arrowup: () => chooseRun(state.run - 1),
    arrowdown: () => chooseRun(state.run + 1),
    home: () => goToTime(0),
    end: goToEnd,
    "+": () => zoom(2),
    "=": () => zoom(2),
    "-": () => zoom(0.5),
    f: fit,
    r: () => chooseGroup(state.group + 1),
    s: changeSpeed,
  };
  const action = /^[1-9]$/.test(key.key) ? () => chooseRun(Number(key.key) - 1) : actions[key.key.toLowerCase()];
  if (!action || isBrowsers(key)) return;
  key.preventDefault();
  action();
}

/** @param {MouseEvent} click */
function onChartClick(click) {
  const { run, time } = pointedAt(click);
  if (run !== undefined) chooseRun(run);
  if (time !== undefined) goToTime(Math.min(time, state.to));
}

/** A pinch on a touchpad comes as the wheel with Ctrl. @param {WheelEvent} wheel */
function onChartWheel(wheel) {
  if (!wheel.ctrlKey) return;
  wheel.preventDefault();
  zoom(wheel.deltaY < 0 ? 1.2 : 1 / 1.2, pointedAt(wheel).time);
}

for (const [at, { title }] of groups.length > 1 ? groups.entries() : []) {
  element("#groups").append(Object.assign(make("button", "", title), { onclick: () => chooseGroup(at) }));
}
element("#previous").onclick = () => stepEvents(-1);
element("#next").onclick = () => stepEvents(1);
element("#play").onclick = playOrPause;
element("#speed").onclick = changeSpeed;
element("#zoom-in").onclick = () => zoom(2);
element("#zoom-out").onclick = () => zoom(0.5);
element("#fit").onclick = fit;
element("#scrubber").oninput = ({ target }) => goToTime(/** @type {HTMLInputElement} */ (target).valueAsNumber);
element("#timelines").onclick = onChartClick;
element("#timelines").addEventListener("wheel", onChartWheel, { passive: false });
document.onkeydown = onKey;
window.onresize = redraw;
window.onhashchange = followAddress;
followAddress();
