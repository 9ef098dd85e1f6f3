// Runs the programs, and makes the book's replays of them: node record.js PROGRAMS FOLDER
/** @import {Replay} from "./replays.js" */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { describeEvent } from "../replay/page/moment.js";
import { readRun } from "../replay/page/run.js";
import { replays } from "./replays.js";

const [bin, folder] = process.argv.slice(2);
const style = readFileSync(new URL("theme/replay.css", import.meta.url), "utf8");

/** @param {string} program @param {string[]} options @returns {string} The trace, which replays may share. */
function record(program, options) {
  const trace = join(folder, `${program}${options.join("")}.json`);
  if (existsSync(trace)) return trace;
  // Its status says nothing, since some are meant to fail.
  const { error, stderr } = spawnSync(join(bin, program), ["space", ...options, "--trace", trace], { timeout: 60_000 });
  if (!existsSync(trace)) throw new Error(`${program} wrote no trace: ${error ?? stderr}`);
  return trace;
}

/** @param {Replay} replay @param {string} trace @returns {string} The address of its moment. */
function momentIn({ name, moment, before }, trace) {
  const run = readRun(JSON.parse(readFileSync(trace, "utf8")));
  const events = run.events.map((event) => describeEvent(run, event));
  const first = events.findIndex((words) => words.includes(before ?? moment));
  const found = events.findLastIndex((words, at) => at <= first && words.includes(moment));
  if (found < 0) throw new Error(`${run.program} never reached the moment at which the replay "${name}" is to open`);
  return `#run=${run.program}&event=${found + 1}`;
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const replay of Object.values(replays)) {
  const traces = replay.programs.map((program) => record(program, replay.options));
  const page = join(folder, `${replay.name}.html`);
  execFileSync(join(bin, "unblock"), ["replay", ...traces, "--html", page]);
  const opening = `history.replaceState(null, "", location.hash || "${momentIn(replay, traces[traces.length - 1])}");`;
  const additions = `<style>${style}</style>\n<script>${opening}</script>\n`;
  writeFileSync(page, readFileSync(page, "utf8").replace("<header>", () => `${additions}<header>`));
}
