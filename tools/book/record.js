// Runs the programs, and makes the book's replays of them: node record.js PROGRAMS FOLDER [--any-times]
/** @import {Run} from "../replay/page/run.js" */
/** @import {Replay} from "./replays.js" */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { describeEvent } from "../replay/page/moment.js";
import { readRun } from "../replay/page/run.js";
import { faultInTimes, tryUntilTrue } from "./claims.js";
import { replays } from "./replays.js";

const [bin, folder, option] = process.argv.slice(2);
const [style, script] = ["css", "js"].map((kind) => readFileSync(new URL(`theme/replay.${kind}`, import.meta.url), "utf8"));

/** @param {string} trace @returns {Run} */
const runIn = (trace) => readRun(JSON.parse(readFileSync(trace, "utf8")));

/** @param {Replay} replay @param {Run} run @returns {number} The event at which it opens, from 1. None is 0. */
function momentIn({ moment, before }, run) {
  const events = run.events.map((event) => describeEvent(run, event));
  const first = events.findIndex((words) => words.includes(before ?? moment));
  return events.findLastIndex((words, at) => at <= first && words.includes(moment)) + 1;
}

/** @param {Replay} replay @param {string} program @returns {string} The trace, which replays may share. */
function record(replay, program) {
  const trace = join(folder, `${program}${replay.options.join("")}.json`);
  const isOnShow = program === Object.keys(replay.programs).at(-1);
  tryUntilTrue(program, () => {
    if (!existsSync(trace)) {
      // Its status says nothing, since some are meant to fail.
      const { error, stderr } = spawnSync(join(bin, program), ["space", ...replay.options, "--trace", trace], { timeout: 60_000 });
      if (!existsSync(trace)) throw new Error(`${program} wrote no trace: ${error ?? stderr}`);
    }
    const run = runIn(trace);
    let fault = option === "--any-times" ? "" : faultInTimes(run, replay.programs[program]);
    if (isOnShow && !momentIn(replay, run)) fault = `never reached the moment at which the replay "${replay.name}" is to open`;
    if (fault) rmSync(trace);
    return fault;
  });
  return trace;
}

/** @param {Replay} replay */
function writeReplay(replay) {
  const traces = Object.keys(replay.programs).map((program) => record(replay, program));
  const page = join(folder, `${replay.name}.html`);
  execFileSync(join(bin, "unblock"), ["replay", ...traces, "--html", page]);
  const run = runIn(traces[traces.length - 1]);
  const opening = `history.replaceState(null, "", location.hash || "#run=${run.program}&event=${momentIn(replay, run)}");`;
  const additions = `<style>${style}</style>\n<script>${opening}</script>\n<script type="module">${script}</script>\n`;
  writeFileSync(page, readFileSync(page, "utf8").replace("<header>", () => `${additions}<header>`));
}

try {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  Object.values(replays).forEach(writeReplay);
} catch (error) {
  console.error(`book: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
