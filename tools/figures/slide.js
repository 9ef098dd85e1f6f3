// Two runs on one time axis, low enough for a slide. The earlier is half as high, and has no names.
/** @import {Run} from "../replay/page/run.js" */
import { drawAxis, drawRuns, durationOf, fontSize } from "../replay/page/timeline.js";
import { formatTimes } from "../replay/page/words.js";

/** @param {Run[]} runs The earlier, and then the later. @returns {string} */
export function drawForSlide(runs) {
  const view = { from: 0, to: durationOf(runs), width: 900 };
  const [earlier, later] = runs.map((run) => drawRuns([run], () => true, view));
  const margin = 12; // With the room that the flattened heading leaves, enough for one of full size.
  const top = margin + earlier.height / 2;
  const axis = drawAxis(view, top + later.height);
  const height = top + later.height + axis.height;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${view.width} ${height}" role="img"
font-family="sans-serif" font-size="${fontSize}" fill="#1b1f24"><title>Timelines</title>
<rect fill="white" width="${view.width}" height="${height}"/>
<g transform="translate(0 ${margin}) scale(1 0.5)">${earlier.shapes.replace(/<text.*?<\/text>/g, "")}</g>
<text x="8" y="18" font-weight="bold">${runs[0].program}</text>
<text x="${view.width - 20}" y="18" text-anchor="end">${formatTimes(runs[0])}</text>
<g transform="translate(0 ${top})">${later.shapes}</g>
${axis.shapes}
</svg>\n`;
}
