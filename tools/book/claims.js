// Whether a run shows what its lesson says of it. On a busy machine it does not.
/** @import {Run} from "../replay/page/run.js" */
import { formatTimes } from "../replay/page/words.js";

const attempts = 5;
const tolerance = 0.1; // Of the lesson's wall time.

/** @param {Pick<Run, "program" | "wall" | "cpu">} run @param {number} wall The lesson's. @returns {string} Or "". */
export function faultInTimes(run, wall) {
  const spins = /^step0[2-5]/.test(run.program);
  const isTrue = [run.wall - wall, run.cpu - (spins ? wall : 0)].every((error) => Math.abs(error) <= tolerance * wall);
  return isTrue ? "" : `took ${formatTimes(run)}, where its lesson has about ${wall} ms, and ${spins ? "as much" : "almost no"} CPU`;
}

/** @param {string} program @param {() => string} attempt Runs it, and returns the run's fault, or "". */
export function tryUntilTrue(program, attempt) {
  let fault = "";
  for (let tried = 0; tried < attempts; ++tried) {
    fault = attempt();
    if (!fault) return;
  }
  throw new Error(`in the last of ${attempts} tries, ${program} ${fault}. Build the book while the machine is idle.`);
}
