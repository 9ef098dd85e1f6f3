// Runs on one time axis, as the text of an SVG. The page and the lessons' figures both use it.
// Each shape has a colour, for a figure, and a class, by which the page can give it another.
/** @import {Run, Source} from "./run.js" */
import { failedOf } from "./run.js";
import { formatCount, formatTimes } from "./words.js";

/** @typedef {{from: number, to: number, width: number}} View The times shown, and the room for them. */

export const fontSize = 18;
export const barsLeft = 140;
const rightMargin = 20;
const maxRows = 25;

/** @type {Record<string, string>} Okabe and Ito's colours, which the colour-blind can tell apart. */
const legendColours = {
  connecting: "#e69f00",
  waiting: "#d5dbe1",
  receiving: "#009e73",
  recording: "#cc79a7",
  failed: "#1b1f24",
  busy: "#b43c00",
  asleep: "#9fd3f2",
};
/** @type {Record<string, string>} */
const colours = { ...legendColours, open: "white", closed: "#f3f5f7", unknown: "#e8ecf0", rule: "#57606a", clear: "none" };
const alignEnd = 'text-anchor="end"';

/** @param {number} time @param {View} view @returns {number} */
export const xOf = (time, { from, to, width }) =>
  barsLeft + ((width - rightMargin - barsLeft) * (time - from)) / (to - from);

/** @param {number} x @param {View} view @returns {number} */
export const timeOf = (x, { from, to, width }) =>
  from + ((to - from) * (x - barsLeft)) / (width - rightMargin - barsLeft);

/** @param {string} words @returns {string} */
const escaped = (words) => words.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {string} words @param {number} x @param {number} y @param {string} style */
const text = (words, x, y, style = "") =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${style}>${escaped(words)}</text>`;

/** @param {string} kind @param {number} x @param {number} y @param {number} w @param {number} h */
const box = (kind, x, y, w, h, style = "") =>
  `<rect class="${kind}" fill="${colours[kind]}" x="${x.toFixed(1)}" y="${y.toFixed(2)}" ` +
  `width="${w.toFixed(1)}" height="${h.toFixed(2)}" ${style}/>`;

/**
 * As much of a span as is in view, and at least `least` wide.
 * @param {string} kind @param {{begin: number, end: number}} span @param {View} view
 * @param {number} y @param {number} height @param {number} least
 */
function bar(kind, { begin, end }, view, y, height, least, style = "") {
  if (end < view.from || begin > view.to || !Object.hasOwn(colours, kind)) return "";
  const x = xOf(Math.max(begin, view.from), view);
  return box(kind, x, y, Math.max(xOf(Math.min(end, view.to), view) - x, least), height, style);
}

/** @param {string} name @param {number} most @returns {string} */
function shortened(name, most) {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}

/**
 * However thin the bars are, a failure's mark can be seen.
 * @param {Source[]} sources @param {View} view @param {number} y @param {number} height
 */
function drawBars(sources, view, y, height) {
  const each = height / sources.length;
  const bars = sources.flatMap(({ spans }, at) =>
    spans.map((span) => bar(span.name, span, view, y + at * each, each, 2)));
  const tall = Math.max(height, 8);
  const marks = sources.map(({ failure }) => failure && bar("failed", failure, view, y + (height - tall) / 2, tall, 6));
  return [...bars, ...marks].join("");
}

/** @param {Source[]} sources @param {number} first @param {View} view @param {number} y */
function drawLabels(sources, first, view, y) {
  const isOne = sources.length === 1;
  const label = text(isOne ? sources[0].label : `${first + 1}–${first + sources.length}`, barsLeft - 8, y, alignEnd);
  const name = `<g class="label">${isOne ? `<title>${escaped(sources[0].name)}</title>` : ""}${label}</g>`;
  const failed = failedOf(sources);
  const failure = failed[0]?.failure;
  if (!failure || failure.begin < view.from || failure.begin > view.to) return name;
  const kind = shortened(failure.name, 12);
  const words = failed.length > 1 ? `${failed.length} failed` : isOne ? kind : `${failed[0].label}: ${kind}`;
  const x = xOf(failure.begin, view);
  return name + (x + 12 + 11 * words.length > view.width ? text(words, x - 6, y, alignEnd) : text(words, x + 12, y));
}

/** @param {Run} run @param {View} view @param {number} y @param {number} height */
function drawProgram(run, view, y, height) {
  const unrecorded = text("not recorded", barsLeft + 8, y + 16);
  const sleeps = run.sleeps.map((sleep) => {
    if (sleep.hidesWork) return bar("unknown", sleep, view, y, height, 0) + (height > 10 ? unrecorded : "");
    // Sleeps that were merged are as pale as their share of the span.
    const share = sleep.asleep / (sleep.end - sleep.begin || 1);
    return bar("asleep", sleep, view, y, height, 0, share < 0.99 ? `opacity="${share.toFixed(2)}"` : "");
  });
  return bar("busy", { begin: 0, end: run.wall }, view, y, height, 0) + sleeps.join("");
}

/** @param {Run} run @param {View} view @param {number} top @returns {{shapes: string, height: number}} */
function drawHeading(run, view, top) {
  const failed = failedOf(run.sources).length;
  const outcome = run.error ? "gave up, " : failed > 0 ? `${formatCount(failed)} failed, ` : "";
  const height = view.width < 560 ? 48 : 26;
  const shapes =
    `<g class="heading">${box("clear", 0, top, view.width, height)}` +
    text(shortened(run.program, 22), 8, top + 20, 'font-weight="bold"') +
    text(outcome + formatTimes(run), view.width - rightMargin, top + height - 6, alignEnd) +
    "</g>";
  return { shapes, height };
}

/**
 * A row for each source, or for several, and one for the program. Only an open run has room for names.
 * @param {Run} run @param {View} view @param {number} top @param {boolean} isOpen
 * @returns {{shapes: string, height: number}}
 */
function drawRun(run, view, top, isOpen) {
  const heading = drawHeading(run, view, top);
  const shapes = [heading.shapes];
  const count = run.sources.length;
  const perRow = count > maxRows ? Math.ceil(count / 20) : 1;
  const pitch = isOpen ? (count > 10 ? 21 : 24) : Math.min(3, 24 / Math.ceil(count / perRow));
  let y = top + heading.height;
  for (let first = 0; first < count; first += perRow, y += pitch) {
    const sources = run.sources.slice(first, first + perRow);
    shapes.push(drawBars(sources, view, y, pitch * 0.8));
    if (isOpen) shapes.push(drawLabels(sources, first, view, y + 15));
  }
  const thickness = isOpen ? 20 : 6;
  y += isOpen ? 4 : 2;
  if (isOpen) shapes.push(text("program", barsLeft - 8, y + 16, `${alignEnd} font-style="italic"`));
  shapes.push(drawProgram(run, view, y, thickness));
  return { shapes: shapes.join("\n"), height: y + thickness + 6 - top };
}

/**
 * @param {Run[]} runs @param {(position: number) => boolean} isOpen @param {View} view
 * @returns {{shapes: string, height: number}}
 */
export function drawRuns(runs, isOpen, view) {
  let y = 0;
  const groups = runs.map((run, position) => {
    const { shapes, height } = drawRun(run, view, y, isOpen(position));
    const backing = box(isOpen(position) ? "open" : "closed", 0, y, view.width, height - 2);
    y += height;
    return `<g data-run="${position}">${backing}\n${shapes}</g>`;
  });
  return { shapes: groups.join("\n"), height: y };
}

/** With the legend. @param {View} view @param {number} top @returns {{shapes: string, height: number}} */
export function drawAxis(view, top) {
  const length = view.width - rightMargin - barsLeft;
  const least = ((view.to - view.from) * (view.to - view.from < 10 ? 100 : 70)) / length;
  const unit = 10 ** Math.floor(Math.log10(least));
  const gap = unit * ([1, 2, 5].find((factor) => unit * factor >= least) ?? 10);
  const shapes = [box("rule", barsLeft, top, length, 1), text("ms", barsLeft - 50, top + 24, alignEnd)];
  for (let tick = Math.ceil(view.from / gap); tick * gap <= view.to; ++tick) {
    const x = xOf(tick * gap, view);
    shapes.push(box("rule", x, top, 1, 6), text(`${+(tick * gap).toPrecision(9)}`, x, top + 24, 'text-anchor="middle"'));
  }
  let [x, y] = [8, top + 34];
  for (const name of Object.keys(legendColours)) {
    const room = 32 + 9.6 * name.length;
    if (x + room > view.width) [x, y] = [8, y + 24];
    shapes.push(box(name, x, y, 14, 16), text(name, x + 18, y + 14));
    x += room;
  }
  return { shapes: shapes.join("\n"), height: y + 24 - top };
}

/** @param {Run[]} runs @returns {number} */
export const durationOf = (runs) => Math.max(0.001, ...runs.map((run) => run.wall));

/**
 * A whole figure. It has a background of its own, so that it reads on a dark page.
 * @param {Run[]} runs @param {(position: number) => boolean} isOpen @returns {string}
 */
export function drawTimelines(runs, isOpen) {
  const view = { from: 0, to: durationOf(runs), width: 900 };
  const bars = drawRuns(runs, isOpen, view);
  const axis = drawAxis(view, bars.height);
  const height = bars.height + axis.height;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${view.width} ${height}" role="img"
font-family="sans-serif" font-size="${fontSize}" fill="#1b1f24"><title>Timelines</title>
${box("open", 0, 0, view.width, height)}
${bars.shapes}
${axis.shapes}
</svg>\n`;
}
