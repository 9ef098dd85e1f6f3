// A figure that never shrinks so far that its labels cannot be read. On a phone it slides instead.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./course.js";
import { escaped } from "./markdown.js";

const leastLabel = 12; // Pixels.
const screenshotWidth = 1000;

/** @param {string} path @returns {boolean} */
export const isPicture = (path) => /\.(svg|png|jpe?g|gif)$/.test(path);

/** @param {string} path @returns {number} */
function legibleWidth(path) {
  if (!path.endsWith(".svg")) return screenshotWidth;
  const drawing = readFileSync(join(root, path), "utf8");
  const width = Number(drawing.match(/viewBox="\S+ \S+ (\S+)/)?.[1]);
  const sizes = [...drawing.matchAll(/font-size="([\d.]+)/g)].map(([, size]) => Number(size));
  return Math.ceil((width * leastLabel) / Math.min(...sizes));
}

/** @param {string} path @param {string} address @param {string} description @returns {string} */
export const figureFor = (path, address, description) =>
  `<span class="figure"><img src="${address}" alt="${escaped(description)}" style="--legible: ${legibleWidth(path)}px"></span>`;
