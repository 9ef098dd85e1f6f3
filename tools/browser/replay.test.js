// The replay page, on real traces, in a real browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { built, launch } from "./browser.js";

const scratch = mkdtempSync(join(tmpdir(), "unblock-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const unblock = (...words) => execFileSync(built("unblock"), words);

async function open(t, file) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  t.after(() => assert.deepEqual(trouble, []));
  await page.goto(pathToFileURL(file).href);
  return page;
}

async function replay(t, ...programs) {
  const traces = programs.map((program) => join(scratch, `${program}.json`));
  programs.forEach((program, at) => execFileSync(built(program), ["--trace", traces[at]]));
  unblock("replay", ...traces, "--html", join(scratch, "page.html"));
  const { traceEvents } = JSON.parse(readFileSync(traces[0], "utf8"));
  const events = traceEvents.filter((event) => event.cat === "event");
  return { page: await open(t, join(scratch, "page.html")), events };
}

const longest = (events, kind) =>
  events.filter((event) => event.args.kind === kind).sort((a, b) => b.dur - a.dur)[0];

const scrubInto = (page, event) =>
  page.locator("#scrubber").evaluate((input, time) => {
    input.value = time;
    input.dispatchEvent(new Event("input"));
  }, (event.ts + event.dur / 2) / 1000);

test("the arrow keys go through the trace's events one by one", async (t) => {
  const { page, events } = await replay(t, "step01_blocking");
  for (const [at, event] of events.slice(0, 8).entries()) {
    await page.keyboard.press("ArrowRight");
    assert.match(await page.innerText("#event"), new RegExp(`^${at + 1}/${events.length} .*${event.name}`));
  }
  await page.keyboard.press("ArrowLeft");
  assert.match(await page.innerText("#event"), /^7\//);
  assert.match(await page.innerText("#queue"), /none in this whole run/);
  await page.keyboard.press("End");
  assert.equal(await page.innerText("#status"), "Finished");
});

test("a spin is one event with a count, beside what is queued", async (t) => {
  const { page, events } = await replay(t, "step04_callbacks");
  const spin = longest(events, "spins");
  await scrubInto(page, spin);
  assert.equal(await page.innerText("#status"), "Spinning");
  assert.ok((await page.innerText("#event")).includes(`${spin.args.visits.toLocaleString("en")} visits`));
  assert.equal(await page.locator("#queue li").count(), spin.args.queue.count);
});

test("a sleep shows its watches and timers", async (t) => {
  const { page, events } = await replay(t, "step06_reactor");
  const sleep = longest(events, "sleeps");
  await scrubInto(page, sleep);
  assert.equal(await page.innerText("#status"), `Asleep in poll, ${sleep.args.timeout_ms} ms at most`);
  assert.equal(await page.innerText("#watches h3 span"), `${sleep.args.watches.count}`);
  assert.equal(await page.innerText("#timers h3 span"), `${sleep.args.timers.count}`);
  assert.match(await page.innerText("#watches ul"), /read \d+: [a-z]+/);
});

test("space plays and pauses, and the other arrows change the program", async (t) => {
  const { page } = await replay(t, "step01_blocking", "step06_reactor");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => parseFloat(document.querySelector("#clock").textContent) > 2);
  await page.keyboard.press("Space");
  const paused = await page.innerText("#clock");
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.innerText("#program"), "step06_reactor");
  assert.equal(await page.innerText("#clock"), paused);
});

test("the race's page has its rounds, and fits a projector", async (t) => {
  unblock("race", "--steps=5,6", "--slow=0.1", "--html", join(scratch, "race.html"));
  const page = await open(t, join(scratch, "race.html"));
  assert.equal(await page.locator("#groups button").count(), 4);
  await page.keyboard.press("r");
  assert.equal(await page.innerText('[aria-pressed="true"]'), "A slow database");
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 720);
});

test("names stay text", async (t) => {
  const names = ["<img>&amp;", "</script><!--"];
  const trace = join(scratch, "names.json");
  const sources = names.flatMap((name) => ["--source", `${name}=http://127.0.0.1:{port}/1`]);
  unblock("newsroom", "--", built("step04_callbacks"), "--trace", trace, ...sources);
  unblock("replay", trace, "--html", join(scratch, "names.html"));
  const page = await open(t, join(scratch, "names.html"));
  for (let i = 0; i < 5; ++i) await page.keyboard.press("ArrowRight");
  assert.ok((await page.textContent("svg")).includes(names[0]));
  assert.ok((await page.innerText("aside")).includes(names[1]));
  assert.equal(await page.locator("img").count(), 0);
});
