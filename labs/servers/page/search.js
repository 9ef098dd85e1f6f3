// Asks /news about the topic in the page's address. All that a feed says goes in as text.

/**
 * @typedef {{title: string, url: string | null, published: string | null}} Article
 * @typedef {{name: string, articles?: Article[], error?: {kind: string, message: string}}} Agency
 */

/** @param {string} tag @param {(string | Node)[]} children @returns {HTMLElement} */
function make(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** @param {Article} article @returns {HTMLElement} */
function headline({ title, url, published }) {
  const isLink = url !== null && /^https?:\/\//i.test(url);
  const words = make(isLink ? "a" : "span", title || "(no title)");
  if (isLink) Object.assign(words, { href: url, rel: "noreferrer" });
  return make("li", words, make("time", published?.slice(0, 10) ?? ""));
}

/** @param {Agency} agency @returns {HTMLElement} */
function section({ name, articles, error }) {
  const absence = error ? `Failed (${error.kind}): ${error.message}` : "No articles.";
  const body = articles?.length ? make("ul", ...articles.map(headline)) : make("p", absence);
  return make("section", make("h2", name), body);
}

/** @param {string} topic @returns {Promise<string>} What to say of the search. */
async function search(topic) {
  const reply = await fetch(`news?topic=${encodeURIComponent(topic)}`);
  if (!reply.ok) return reply.text();
  /** @type {{sources: Agency[]}} */
  const { sources } = await reply.json();
  document.querySelector("main")?.replaceChildren(...sources.map(section));
  return `${sources.filter((agency) => !agency.error).length} of ${sources.length} agencies answered.`;
}

const topic = new URLSearchParams(location.search).get("topic");
const [input, note] = [document.querySelector("input"), document.querySelector("[role=status]")];
if (topic !== null && input && note) {
  input.value = topic;
  note.textContent = "Asking the agencies…";
  note.textContent = await search(topic).catch(() => "The service cannot be reached.");
}

export {};
