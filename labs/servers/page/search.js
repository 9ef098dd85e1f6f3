// Asks /live about a topic, and shows each answer as it comes. All that a feed says goes in as text.
// The news, the address and the title stay as they are until the service has taken a new search up.

/**
 * @typedef {{title: string, url: string | null, published: string | null}} Article
 * @typedef {{position: number, articles?: Article[], error?: {kind: string, message: string}}} Answer
 * @typedef {{names: string[], answers: Answer[]}} News
 */

const maxTopicBytes = 1000;
const longestSilenceMs = 3000; // The service sends a line at least once a second.

/** @param {string} selector @returns {HTMLElement} */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const input = /** @type {HTMLInputElement} */ (element("input"));
let searching = new AbortController();
/** @type {Map<string, News>} By topic, so that Back has something to show while the service is down. */
const newsSeen = new Map();

/** @param {string} tag @param {(string | Node)[]} children @returns {HTMLElement} */
function make(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** @param {string} selector @param {string} words */
function say(selector, words) {
  if (element(selector).textContent !== words) element(selector).textContent = words;
}

/** @param {string} className @param {(string | Node)[]} children @returns {HTMLElement} */
const box = (className, ...children) => Object.assign(make("p", ...children), { className });

/** @param {Article} article @returns {HTMLElement} */
function headline({ title, url, published }) {
  const isLink = url !== null && /^https?:\/\//i.test(url);
  // Without <bdi>, a right-to-left title would draw the date's digits into itself.
  const words = make(isLink ? "a" : "span", make("bdi", title || "(no title)"));
  if (isLink) Object.assign(words, { href: url, rel: "noreferrer" });
  return make("li", words, make("time", published?.slice(0, 10) ?? ""));
}

/** @param {Answer} answer @returns {HTMLElement} */
function newsFrom({ articles, error }) {
  if (error) return box("failed", make("strong", `Failed (${error.kind}): `), make("bdi", error.message));
  return articles?.length ? make("ul", ...articles.map(headline)) : make("p", "No articles.");
}

/** @param {string | null} topic Null for none. This takes the last one's news away. */
function showTopic(topic) {
  const heading = topic ? ["News about ", make("bdi", topic)] : ["All the news"];
  element("#topic").replaceChildren(...(topic === null ? [] : heading));
  document.title = topic === null ? "Unblock news" : `${topic || "All the news"} – Unblock news`;
  element("main").replaceChildren();
  say("[role=status]", "");
}

/** @param {Response} reply @returns {Promise<string>} Why it brings no news. */
async function excuseIn(reply) {
  if (reply.status === 502 || reply.status === 504) {
    return "The proxy is running, but got no answer from the service behind it.";
  }
  const isPlain = reply.headers.get("Content-Type")?.startsWith("text/plain"); // A proxy's is HTML.
  const reason = isPlain ? await reply.text().catch(() => "") : "";
  return `The search was refused: ${reason || `status ${reply.status}`}`;
}

/**
 * The reply's lines, until it ends or breaks. One read is not one line.
 * @param {string} topic @param {AbortSignal} signal
 * @returns {AsyncGenerator<string>} Or an Error, whose message is for the reader.
 */
async function* ask(topic, signal) {
  const reply = await fetch(`live?${new URLSearchParams({ topic })}`, { signal }).catch(() => null);
  if (!reply) throw new Error("The service cannot be reached.");
  if (!reply.ok || !reply.body) throw new Error(await excuseIn(reply));
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const piece = await reader.read().catch(() => null);
    if (!piece || piece.done) return;
    const lines = piece.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/** One search's place on the page: what has come, and what it is waiting for. */
class Progress {
  /** @type {Map<number, HTMLElement>} A box for each agency that has not been heard of, by position. */
  pending = new Map();
  total = 0;
  answered = 0;
  isOver = false;
  began = performance.now();
  heardAt = -Infinity;
  clock = setInterval(() => this.showWait(), 500);

  showWait() {
    const now = performance.now();
    const isAlive = now - this.heardAt < longestSilenceMs;
    say("#cause", this.isOver ? "" : isAlive ? "Asking the agencies…" : "Waiting for the service to respond…");
    say("#elapsed", this.isOver ? "" : `${Math.floor((now - this.began) / 1000)} s`);
    const tally = `${this.answered} of ${this.total} agencies`;
    if (this.total) say("[role=status]", `${tally} ${this.isOver ? "answered" : "have answered so far"}.`);
  }

  /** @param {string[]} names */
  list(names) {
    this.total = names.length;
    names.forEach((name, position) => {
      const waiting = box("waiting", "No answer yet.");
      this.pending.set(position, waiting);
      element("main").append(make("section", make("h2", make("bdi", name)), waiting));
    });
  }

  /** @param {Answer} answer */
  add(answer) {
    this.pending.get(answer.position)?.replaceWith(newsFrom(answer));
    this.pending.delete(answer.position);
    if (!answer.error) this.answered += 1;
    if (this.pending.size === 0) this.end();
  }

  end() {
    this.isOver = true;
    clearInterval(this.clock);
    for (const waiting of this.pending.values()) {
      waiting.replaceWith(make("p", "The search ended before an answer came."));
    }
    this.showWait();
  }
}

const topicInAddress = () => new URLSearchParams(location.search).get("topic");

/** @param {string} topic */
async function search(topic) {
  if (new Blob([topic]).size > maxTopicBytes) {
    return say("[role=alert]", `The topic is over ${maxTopicBytes.toLocaleString("en")} bytes. Try a few words.`);
  }
  say("[role=alert]", "");
  searching.abort();
  const { signal } = (searching = new AbortController());
  const progress = new Progress();
  signal.onabort = () => progress.end();
  progress.showWait();
  try {
    for await (const line of ask(topic, signal)) {
      if (signal.aborted) return;
      progress.heardAt = performance.now();
      const message = JSON.parse(line || "{}");
      if (message.failure) throw new Error(`The service failed: ${message.failure}`);
      if (message.names) {
        if (topic !== topicInAddress()) history.pushState(null, "", `?${new URLSearchParams({ topic })}`);
        showTopic(topic);
        newsSeen.set(topic, { names: message.names, answers: [] });
        progress.list(message.names);
      }
      if ("position" in message) {
        newsSeen.get(topic)?.answers.push(message);
        progress.add(message);
      }
      progress.showWait();
    }
    if (!progress.isOver) throw new Error("The connection to the service was lost in mid-search.");
  } catch (error) {
    if (signal.aborted) return;
    say("[role=alert]", /** @type {Error} */ (error).message);
    searching.abort();
  }
}

/** @param {News} news */
function showAgain({ names, answers }) {
  const progress = new Progress();
  progress.list(names);
  for (const answer of answers) progress.add(answer);
  progress.end();
}

function followAddress() {
  const topic = topicInAddress();
  searching.abort();
  say("[role=alert]", "");
  input.value = topic ?? "";
  showTopic(topic);
  if (topic === null) return;
  const earlier = newsSeen.get(topic);
  if (earlier) showAgain(earlier);
  search(topic);
}

element("form").onsubmit = (event) => {
  event.preventDefault();
  search(input.value);
};
window.onpopstate = followAddress;
followAddress();

export {};
