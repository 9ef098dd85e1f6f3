// The service's search page, in a real browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";

import { built, launch, openTab } from "./browser.js";

const items = [
  { title: "<b>Tea & cake</b>", url: "https://news.example/tea" },
  { title: "Tea, scripted", url: "javascript:alert(1)" },
  { title: "שלום עולם", date_published: "2026-03-01T09:30:00Z" },
];
const longItems = Array.from({ length: 300 }, (_, i) => ({ title: `${i} ${"€ ".repeat(200)}!` }));
const feed = (some) => JSON.stringify({ version: "https://jsonfeed.org/version/1.1", items: some });
/** @type {string[]} The path of each request that the agencies have had in this test. */
const asked = [];
/** An agency whose path begins with "slow" answers only when a test says so. */
const unanswered = new Map();
const agency = createServer((request, reply) => {
  const [, path, topic] = request.url.split("/");
  asked.push(path);
  if (path.startsWith("slow")) {
    unanswered.set(path, reply);
    return agency.emit(path);
  }
  reply.statusCode = path === "down" ? 503 : 200;
  reply.end(feed(path === "echo" ? [{ title: `About ${topic}` }] : path === "long" ? longItems : items));
}).listen(0, "127.0.0.1");
await once(agency, "listening");

const scratch = mkdtempSync(join(tmpdir(), "unblock-"));
const browser = await launch();
const { page, expectNoErrors } = await openTab(browser);
beforeEach(() => {
  asked.length = 0;
  unanswered.clear();
});
afterEach(expectNoErrors);
after(async () => {
  await browser.close();
  agency.closeAllConnections();
  agency.close();
  rmSync(scratch, { recursive: true });
});

/** @param {string[]} agencies Each is NAME=PATH. */
function optionsFor(agencies) {
  const origin = `http://127.0.0.1:${agency.address().port}`;
  return ["--timeout=600", ...agencies.map((one) => `--source=${one.replace("=", `=${origin}/`)}/%s`)];
}

/** Starts the service on those agencies, and opens its page. */
async function serve(t, agencies, ...options) {
  const server = spawn(built("lab_server"), ["--model=reactor", ...optionsFor(agencies), ...options]);
  t.after(() => server.kill("SIGKILL"));
  const [line] = await once(server.stdout, "data");
  await page.goto(`${line}`.trim().replace("listening on ", ""));
  return server;
}

const shown = (words) => page.getByText(words).first().waitFor();
const headlines = () => page.locator("li bdi").allInnerTexts();
const expectNoWait = async () =>
  assert.doesNotMatch(await page.innerText("body"), /waiting|asking|yet|so far|\d s\b/i);

async function search(topic, expected) {
  await page.locator("input").evaluate((input, pasted) => (input.value = pasted), topic);
  await page.focus("input");
  await page.keyboard.press("Enter");
  await shown(expected);
}

/** Has a slow agency answer, and waits until the page shows that. */
async function answer(path) {
  if (!unanswered.has(path)) await once(agency, path);
  unanswered.get(path).end(feed([{ title: `From ${path}` }]));
  await shown(`From ${path}`);
}

async function goBack(expected) {
  await page.evaluate(() => history.back());
  await shown(expected);
}

test("headlines are text, links go only to the web, and a failure stands out", async (t) => {
  await serve(t, ["<i>up</i>=up", "down=down"]);
  await search("tea", "1 of 2 agencies answered.");
  assert.deepEqual(await page.locator("h2").allInnerTexts(), ["<i>up</i>", "down"]);
  assert.deepEqual(await headlines(), items.map((item) => item.title));
  assert.equal(await page.locator("a").getAttribute("href"), items[0].url);
  const failure = page.locator("main p");
  assert.match(await failure.innerText(), /Failed \(status\)/);
  assert.notEqual(await failure.evaluate((p) => getComputedStyle(p).backgroundColor), "rgba(0, 0, 0, 0)");
});

test("a right-to-left headline keeps its date after it", async (t) => {
  await serve(t, ["up=up"]);
  await search("tea", "2026-03-01");
  const [title, date] = await page.locator("li:last-child > *").evaluateAll((parts) =>
    parts.map((part) => part.getBoundingClientRect().toJSON()));
  assert.ok(date.left >= title.right);
});

test("an answer that takes many reads is put together", async (t) => {
  await serve(t, ["long=long"]);
  await search("tea", "1 of 1 agencies answered.");
  assert.deepEqual(await page.locator("li bdi").allTextContents(), longItems.map((item) => item.title));
});

test("Back brings back the topic, its news and its title", async (t) => {
  await serve(t, ["echo=echo"]);
  await search("tea", /About tea/);
  await search("bees", /About bees/);
  assert.equal(await page.title(), "bees – Unblock news");
  await goBack(/About tea/);
  assert.equal(await page.inputValue("input"), "tea");
  assert.equal(await page.title(), "tea – Unblock news");
  await page.evaluate(() => history.back());
  await page.locator("section").waitFor({ state: "detached" });
  assert.equal(await page.title(), "Unblock news");
});

test("Back and Forward bring back the news while the service is down", async (t) => {
  const server = await serve(t, ["echo=echo"]);
  await search("tea", /About tea/);
  await search("bees", /About bees/);
  server.kill("SIGKILL");
  await once(server, "exit");
  await goBack("The service cannot be reached.");
  assert.deepEqual(await headlines(), ["About tea"]);
  assert.equal(await page.innerText("[role=status]"), "1 of 1 agencies answered.");
  await page.evaluate(() => history.forward());
  await shown(/About bees/);
});

/** Opens the page on a stand-in for the service, whose every search gets this reply. */
async function serveReply(t, status, type, body) {
  await serve(t, ["echo=echo"]);
  const html = await (await fetch(page.url())).text();
  const standIn = createServer(({ url }, reply) => {
    if (url === "/") reply.writeHead(200, { "Content-Type": "text/html" }).end(html);
    else reply.writeHead(status, { "Content-Type": type }).end(body);
  }).listen(0, "127.0.0.1");
  t.after(() => standIn.close().closeAllConnections());
  await once(standIn, "listening");
  await page.goto(`http://127.0.0.1:${standIn.address().port}/`);
}

test("a failure of the service in mid-search is told of as text, and the news stays", async (t) => {
  const lines = [{ names: ["a", "b"] }, { position: 0, articles: [{ title: "Tea", url: null }] }, { failure: "<b>no threads</b>" }];
  await serveReply(t, 200, "application/x-ndjson", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  await search("tea", "The service failed: <b>no threads</b>");
  assert.deepEqual(await headlines(), ["Tea"]);
  await expectNoWait();
});

test("a proxy's own page for a timeout is told of in plain words", async (t) => {
  await serveReply(t, 504, "text/html", "<h1>504 Gateway Time-out</h1>");
  await search("tea", "The proxy is running, but got no answer from the service behind it.");
  await expectNoWait();
});

test("a topic that the page or the service refuses leaves the news, and Back skips nothing", async (t) => {
  // With the topic in it 30 times, this agency's URL can be too long.
  await serve(t, [`echo=echo${"/%s".repeat(29)}`]);
  await search("tea", /About tea/);
  await search("bees", /About bees/);
  for (const [length, refusal] of [[20_000, "The topic is over 1,000 bytes"], [500, "The search was refused"]]) {
    await search("é".repeat(length), refusal);
    assert.deepEqual(await headlines(), ["About bees"]);
    assert.equal(await page.innerText("#topic"), "News about bees");
    assert.equal(await page.title(), "bees – Unblock news");
  }
  await goBack(/About tea/);
  assert.equal(await page.isVisible("[role=alert]"), false);
});

test("each answer is shown as it comes, and the search is made and recorded once", async (t) => {
  const history = join(scratch, "history.db");
  const server = await serve(t, ["a=slow1", "b=slow2", "c=echo"], "--history", history);
  await search("tea", "1 of 3 agencies have answered so far.");
  await search("é".repeat(501), "The topic is over"); // That does not stop the search.
  await answer("slow2");
  assert.deepEqual(await page.locator("section:has(.waiting) h2").allInnerTexts(), ["a"]);
  assert.match(await page.innerText("#elapsed"), /^\d+ s$/);
  await answer("slow1");
  assert.equal(await page.innerText("[role=status]"), "3 of 3 agencies answered.");
  await expectNoWait();
  server.kill();
  await once(server, "exit");
  assert.deepEqual(asked.sort(), ["echo", "slow1", "slow2"]);
  assert.equal(`${execFileSync(built("unblock"), ["history", history])}`.match(/Search \d/g).length, 1);
});

test("when the server dies in mid-search, the news stays and nothing is waiting", async (t) => {
  const server = await serve(t, ["echo=echo", "slow=slow"]);
  await search("tea", /About tea/);
  server.kill("SIGKILL");
  await shown("The connection to the service was lost");
  await expectNoWait();
  await search("bees", "The service cannot be reached.");
  await expectNoWait();
  assert.equal(await page.inputValue("input"), "bees");
  assert.equal(await page.innerText("#topic"), "News about tea");
  assert.deepEqual(await headlines(), ["About tea"]);
});

test("a frozen server is not said to be asking, and answers that are late still come singly", async (t) => {
  const server = await serve(t, ["a=slow1", "b=slow2"]);
  const expectFrozen = async () => {
    await shown("Waiting for the service");
    assert.doesNotMatch(await page.innerText("body"), /asking/i);
    server.kill("SIGCONT");
    await shown("Asking the agencies");
  };
  server.kill("SIGSTOP");
  await search("tea", "Waiting for the service");
  await expectFrozen();
  server.kill("SIGSTOP");
  await expectFrozen();
  await answer("slow1");
  assert.deepEqual(await page.locator("section:has(.waiting) h2").allInnerTexts(), ["b"]);
  await answer("slow2");
  assert.deepEqual(asked.sort(), ["slow1", "slow2"]);
});

test("behind nginx, answers come singly, and a dead service is told of in plain words", async (t) => {
  const proxy = spawn(built("demo_proxy"), ["--stay", ...optionsFor(["a=slow1", "b=slow2"])]);
  t.after(() => proxy.kill());
  const [address] = `${await once(proxy.stdout, "data")}`.match(/http\S+/);
  await page.goto(address);
  await search("tea", "0 of 2 agencies");
  await answer("slow1");
  await answer("slow2");
  proxy.kill("SIGUSR1");
  while ((await fetch(`${address}ping`)).ok) continue;
  const words = "The proxy is running, but got no answer from the service behind it.";
  await search("bees", words);
  assert.equal(await page.innerText("[role=alert]"), words);
  await expectNoWait();
  const reloaded = await fetch(address);
  assert.deepEqual([reloaded.status, await reloaded.text()], [502, `${words}\n`]);
});
