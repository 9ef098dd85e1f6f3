// Redraws the lessons' timelines from real runs: node draw.js PROGRAMS FIGURES
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { readRun } from "../replay/page/run.js";
import { drawTimelines } from "../replay/page/timeline.js";
import { drawForSlide } from "./slide.js";

const [programs, figures] = process.argv.slice(2);
const slowDatabase = ["--history-delay=40"];

/** @type {Record<string, [string[], string[]]>} Each figure's programs, and their options. */
const wanted = {
  step1: [["step01_blocking"], []],
  step2: [["step01_blocking", "step02_nonblocking"], []],
  step3: [["step03_loop"], slowDatabase],
  step4: [["step03_loop", "step04_callbacks"], slowDatabase],
  step5: [["step04_callbacks", "step05_errors"], ["--scenario=outage"]],
  step6: [["step05_errors", "step06_reactor"], []],
  step6_silent: [["step06_reactor"], ["--scenario=silent", "--timeout=0.5"]],
};

// Two whole runs are too tall for a slide, so these are drawn again with the first run flattened.
const onSlides = ["step2", "step4", "step6"];

const scratch = mkdtempSync(join(tmpdir(), "unblock-"));

/** @param {string} program @param {string[]} options */
function record(program, options) {
  const trace = join(scratch, "trace.json");
  rmSync(trace, { force: true });
  spawnSync(join(programs, program), [...options, "--trace", trace]);
  return readRun(JSON.parse(readFileSync(trace, "utf8")));
}

try {
  for (const [name, [steps, options]] of Object.entries(wanted)) {
    const runs = steps.map((step) => record(step, options));
    writeFileSync(join(figures, `timeline_${name}.svg`), drawTimelines(runs, () => true));
    if (!onSlides.includes(name)) continue;
    writeFileSync(join(figures, `timeline_${name}_slide.svg`), drawForSlide(runs));
  }
} finally {
  rmSync(scratch, { recursive: true });
}
