// Which page has which replay, and where on the page it goes.
/** @import {Edit, Page} from "./markdown.js" */
import { answersOf } from "./answers.js";
import { addressFrom } from "./course.js";
import { escaped, insertion, nodesOf, spanOf } from "./markdown.js";

/**
 * @typedef {object} Replay
 * @property {string} name Of its file.
 * @property {Record<string, number>} programs With the milliseconds that each should take. The last is on show.
 * @property {string[]} options
 * @property {string} moment It opens at the first event that has these words,
 * @property {string} [before] or at the last such event before the first that has these.
 * @property {string} caption
 */

const slowDatabase = ["--history-delay=40"];
const oneSilent = ["--scenario=silent", "--timeout=0.5"];

/** @type {Record<string, Replay>} */
export const replays = {
  "README.md": {
    name: "front",
    programs: { step01_blocking: 1445, step02_nonblocking: 321, step06_reactor: 321 },
    options: [],
    moment: "asleep in poll",
    before: "aurora's socket is ready to read",
    caption: "Real runs of three steps, on the same eight feeds. Press Play, or go event by event.",
  },
  "step01_blocking/README.md": {
    name: "step1",
    programs: { step01_blocking: 1445 },
    options: [],
    moment: "asleep in recv",
    before: "comet: received",
    caption: "The program is asleep in recv, waiting for comet. Five agencies have not even been asked.",
  },
  "step02_nonblocking/README.md": {
    name: "step2",
    programs: { step01_blocking: 1445, step02_nonblocking: 321 },
    options: [],
    moment: "visits in",
    before: "aurora: received",
    caption: "Every agency has been asked. Between answers, the program goes round the sockets and finds nothing.",
  },
  "step03_loop/README.md": {
    name: "step3",
    programs: { step03_loop: 642 },
    options: slowDatabase,
    moment: "queued itself again",
    caption: "A task finds nothing to do, and goes to the back of the queue. The → button gives the others their turns.",
  },
  "step04_callbacks/README.md": {
    name: "step4",
    programs: { step03_loop: 642, step04_callbacks: 362 },
    options: slowDatabase,
    moment: "ember: started its insert",
    caption: "Ember's callback starts its insert, while other downloads are still in the queue.",
  },
  "step05_errors/README.md": {
    name: "step5",
    programs: { step04_callbacks: 161, step05_errors: 321 },
    options: ["--scenario=outage"],
    moment: "comet: failed",
    caption: "Comet fails, and the other tasks are still in the queue. Step 4, above, gives up here.",
  },
  "step06_reactor/README.md": {
    name: "step6a",
    programs: { step05_errors: 321, step06a_readiness: 321 },
    options: [],
    moment: "asleep in poll",
    before: "beacon's socket is ready to read",
    caption: "The program is asleep in poll, watching all its sockets at once. The → button shows what wakes it.",
  },
  "step06_reactor/timers.md": {
    name: "step6b",
    programs: { step06b_deadlines: 501 },
    options: oneSilent,
    moment: "comet's timer is due",
    caption: "Comet has said nothing, and its timer is due. The ← button shows that poll slept for just long enough.",
  },
  "step06_reactor/in_earnest.md": {
    name: "step6c",
    programs: { step06c_limits: 561 },
    options: ["--max-connections=3"],
    moment: "delta: began connecting",
    caption: "Stage 6c, with --max-connections 3. One fetch has ended, so the fourth may begin.",
  },
  "step06_reactor/library.md": {
    name: "step6",
    programs: { step06_reactor: 501 },
    options: [...oneSilent, ...slowDatabase],
    moment: "asleep in poll",
    before: "beacon's socket is ready to read",
    caption: "The finished reactor, with a slow database and a silent agency. One poll waits for sockets, a pipe and timers.",
  },
  "labs/coroutines/README.md": {
    name: "coroutines",
    programs: { step01_blocking: 1445, lab_coroutines: 321 },
    options: [],
    moment: "harbour: fetch waits",
    caption: "A fetch stops at co_await. To the loop underneath, that is one more watched socket.",
  },
  "labs/promises/README.md": {
    name: "promises",
    programs: { lab_promises: 501 },
    options: [...oneSilent, ...slowDatabase],
    moment: "comet's timer is due",
    caption: "Comet's time is up. The → button follows the error down its chain.",
  },
};

/**
 * At the page's timeline, which it replaces on a screen; or else in the prediction's answer; or else
 * after the opening words.
 * @param {Page} page @returns {number}
 */
function placeIn(page) {
  const blocks = page.tree.children;
  const timeline = blocks.find((block) => nodesOf(block).some((node) => node.type === "image" && node.url.includes("timeline_")));
  if (timeline) return spanOf(timeline).from;
  const next = blocks.slice(1).find((block) => nodesOf(block).some(({ type }) => ["heading", "code", "html", "image"].includes(type)));
  return answersOf(page)[0]?.to ?? (next ? spanOf(next).from : page.text.length);
}

/** theme/unblock.js adds the frame. @param {Page} page @returns {Edit[]} */
export function offerReplay(page) {
  const replay = replays[page.path];
  if (!replay) return [];
  const link = `<a href="${addressFrom(page.path, `replays/${replay.name}.html`)}">Full&nbsp;page</a>`;
  return [insertion(placeIn(page), `<figure class="replay"><figcaption>${escaped(replay.caption)} ${link}</figcaption></figure>`)];
}
