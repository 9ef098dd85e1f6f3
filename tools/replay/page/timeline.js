// Runs on one time axis, as the text of an SVG. The page and the lessons' figures both use it.

/** @typedef {import("./run.js").Run} Run */

const width = 900;
const left = 120;
const right = 880;

/** @type {Record<string, string>} Okabe and Ito's colours, which the colour-blind can tell apart. */
const colours = {
  connecting: "#e69f00",
  waiting: "#d5dbe1",
  receiving: "#009e73",
  recording: "#cc79a7",
  busy: "#b43c00",
  asleep: "#9fd3f2",
};

/** @param {number} time @param {number} duration @returns {number} */
export const xOf = (time, duration) => left + ((right - left) * time) / duration;

/** @param {number} x @param {number} duration @returns {number} */
export const timeOf = (x, duration) => (duration * (x - left)) / (right - left);

/** @param {string} words @param {number} x @param {number} y @param {string} style */
function text(words, x, y, style = "") {
  const escaped = words.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${style}>${escaped}</text>`;
}

/** @param {string} colour @param {number} x @param {number} y @param {number} w @param {number} h */
function box(colour, x, y, w, h, style = "") {
  return (
    `<rect x="${x.toFixed(1)}" y="${y.toFixed(2)}" width="${w.toFixed(1)}" ` +
    `height="${h.toFixed(2)}" fill="${colour}" ${style}/>`
  );
}

/** @param {string} name @param {number} most @returns {string} */
function shortened(name, most) {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}

/**
 * A bar for each source, and one for the program. Only an open run has room for names.
 * @param {Run} run @param {number} top @param {number} duration @param {boolean} isOpen
 * @returns {{shapes: string, height: number}}
 */
function drawRun(run, top, duration, isOpen) {
  const pitch = Math.min(isOpen ? 24 : 3.5, (isOpen ? 290 : 36) / run.sources.length);
  const hasNames = pitch >= 18;
  const thickness = pitch > 3 ? pitch * 0.8 : pitch;
  const at = (/** @type {number} */ time) => xOf(time, duration);
  const end = 'text-anchor="end"';
  const shapes = [
    text(shortened(run.program, 32), 8, top + 21, 'font-weight="bold" font-size="20"'),
    text(`${run.wall.toFixed(0)} ms, CPU ${run.cpu.toFixed(0)} ms`, right, top + 21, end),
  ];
  let y = top + 28;
  for (const { name, spans, failure } of run.sources) {
    if (hasNames) shapes.push(text(shortened(name, 10), left - 8, y + 16, end));
    for (const span of spans) {
      const length = Math.max(at(span.end) - at(span.begin), 2);
      const colour = Object.hasOwn(colours, span.name) ? colours[span.name] : "black";
      shapes.push(box(colour, at(span.begin), y, length, thickness));
    }
    if (failure) {
      const x = at(failure.begin);
      const isLate = x > right - 130;
      shapes.push(box("black", x - 3, y, 6, thickness));
      const label = shortened(failure.name, 12);
      if (hasNames) shapes.push(text(label, isLate ? x - 9 : x + 9, y + 16, isLate ? end : ""));
    }
    y += pitch;
  }
  const bar = isOpen ? 20 : 7;
  y += isOpen ? 5 : 2;
  if (isOpen) shapes.push(text("program", left - 8, y + 16, `${end} font-style="italic"`));
  shapes.push(box(colours.busy, left, y, at(run.wall) - left, bar));
  for (const sleep of run.sleeps) {
    // Sleeps that were merged are as pale as their share of the span.
    const share = (sleep.details.asleep ?? 0) / 1000 / (sleep.end - sleep.begin || 1);
    const style = share < 0.99 ? `opacity="${share.toFixed(2)}"` : "";
    shapes.push(box(colours.asleep, at(sleep.begin), y, at(sleep.end) - at(sleep.begin), bar, style));
  }
  return { shapes: shapes.join("\n"), height: y + bar + 7 - top };
}

/** @param {number} duration @param {number} y @returns {string} */
function drawAxis(duration, y) {
  const unit = 10 ** Math.floor(Math.log10(duration / 6));
  const gap = unit * ([1, 2, 5].find((factor) => duration / (unit * factor) <= 8) ?? 10);
  const shapes = [box("#57606a", left, y, right - left, 1), text("ms", left - 30, y + 24, 'text-anchor="end"')];
  for (let tick = 0; tick * gap <= duration; ++tick) {
    const x = xOf(tick * gap, duration);
    shapes.push(box("#57606a", x, y, 1, 6));
    shapes.push(text(`${+(tick * gap).toPrecision(6)}`, x, y + 24, 'text-anchor="middle"'));
  }
  let x = left - 40;
  for (const [name, colour] of Object.entries(colours)) {
    shapes.push(box(colour, x, y + 38, 16, 16), text(name, x + 21, y + 52));
    x += 56 + 10 * name.length;
  }
  return shapes.join("\n");
}

/** @param {Run[]} runs @returns {number} */
export const durationOf = (runs) => Math.max(0.001, ...runs.map((run) => run.wall));

/**
 * It has a background of its own, so that it reads on a dark page.
 * @param {Run[]} runs @param {(position: number) => boolean} isOpen @returns {string}
 */
export function drawTimelines(runs, isOpen) {
  const duration = durationOf(runs);
  const groups = [];
  let y = 4;
  for (const [position, run] of runs.entries()) {
    const { shapes, height } = drawRun(run, y, duration, isOpen(position));
    const backing = box(isOpen(position) ? "white" : "#f3f5f7", 0, y, width, height - 2);
    groups.push(`<g data-run="${position}">${backing}\n${shapes}</g>`);
    y += height;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${y + 66}" role="img"
font-family="sans-serif" font-size="18" fill="#1b1f24"><title>Timelines</title>
${box("white", 0, 0, width, y + 66)}
${groups.join("\n")}
${drawAxis(duration, y + 2)}
</svg>\n`;
}
