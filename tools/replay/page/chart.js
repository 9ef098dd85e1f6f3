// The timelines on the page. They are drawn for the room that there is, so their type never shrinks.
/** @import {Run} from "./run.js" */
/** @import {View} from "./timeline.js" */
import { element, reveal } from "./dom.js";
import { barsLeft, drawAxis, drawRuns, fontSize, timeOf, xOf } from "./timeline.js";

/** @type {View} */
let drawnView = { from: 0, to: 1, width: 900 };

/** Pixels to a unit of the drawing. */
const scale = () => parseFloat(getComputedStyle(element("#timelines")).fontSize) / fontSize;

/** @param {string} selector @param {string} shapes @param {number} height */
function fill(selector, shapes, height) {
  element(selector).innerHTML =
    `<svg viewBox="0 0 ${drawnView.width} ${height}" width="${drawnView.width * scale()}" ` +
    `height="${height * scale()}" font-size="${fontSize}">${shapes}</svg>`;
}

/** A label has twelve letters at most, but only the browser knows how wide they are. */
function narrowWideLabels() {
  const room = barsLeft - 12;
  const labels = /** @type {SVGTextElement[]} */ ([...document.querySelectorAll(".label text")]);
  for (const label of labels.filter((one) => one.getComputedTextLength() > room)) {
    label.setAttribute("textLength", `${room}`);
    label.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

/** @param {Run[]} runs @param {number} chosen @param {{from: number, to: number}} range */
export function drawChart(runs, chosen, range) {
  drawnView = { ...range, width: element("#timelines").clientWidth / scale() };
  const axis = drawAxis(drawnView, 0);
  fill("#axis", axis.shapes, axis.height);
  const { shapes, height } = drawRuns(runs, (at) => at === chosen, drawnView);
  fill("#timelines", `${shapes}<line id="playhead" y1="0" y2="${height}"/>`, height);
  narrowWideLabels();
}

/** @param {number} chosen */
export const revealRun = (chosen) => reveal(element("#timelines"), element(`[data-run="${chosen}"]`));

/** @param {number} time */
export function movePlayhead(time) {
  for (const end of ["x1", "x2"]) element("#playhead").setAttribute(end, `${xOf(time, drawnView)}`);
}

/**
 * What the pointer is on. A name or a heading is at no time.
 * @param {MouseEvent} pointer @returns {{run?: number, time?: number}}
 */
export function pointedAt({ target, clientX }) {
  const group = /** @type {Element} */ (target).closest("[data-run]");
  const x = (clientX - element("#timelines").getBoundingClientRect().left) / scale();
  const isOnName = x < barsLeft || /** @type {Element} */ (target).closest(".heading");
  return {
    run: group ? Number(group.getAttribute("data-run")) : undefined,
    time: isOnName ? undefined : timeOf(x, drawnView),
  };
}
