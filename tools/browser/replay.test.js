// The replay page, on real traces, in a real browser.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { built, launch, openTab } from "./browser.js";

// For tests that go through every event of many traces, which no browser would do differently.
const testInChromium = process.env.UNBLOCK_BROWSER === "firefox" ? () => {} : test;

const scratch = mkdtempSync(join(tmpdir(), "unblock-"));
const browser = await launch();
const { page, expectNoErrors } = await openTab(browser);
const fetched = [];
page.on("request", (request) => request.url().startsWith("file:") || fetched.push(request.url()));
afterEach(() => {
  expectNoErrors();
  assert.deepEqual(fetched, []);
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

let files = 0;
const newFile = (ending) => join(scratch, `${++files}${ending}`);
const unblock = (...words) => `${execFileSync(built("unblock"), words)}`;

/** Runs a program beside a newsroom, whose port it can name as {port}. */
function record(program, ...options) {
  const trace = newFile(".json");
  spawnSync(built("unblock"), ["newsroom", "--", program, "--trace", trace, ...options], { stdio: "ignore" });
  return trace;
}

function saved(trace) {
  const file = newFile(".json");
  writeFileSync(file, JSON.stringify(trace));
  return file;
}

// The query is new each time, so that the page is loaded afresh.
const open = (file, address = "") => page.goto(`${pathToFileURL(file).href}?${++files}${address}`);

/** Returns the first trace's events. */
async function replay(...traces) {
  const file = newFile(".html");
  unblock("replay", ...traces, "--html", file);
  await open(file);
  return JSON.parse(readFileSync(traces[0], "utf8")).traceEvents.filter((event) => event.cat === "event");
}

const setAddress = (fields) =>
  page.evaluate((address) => new Promise((arrived) => {
    history.replaceState(null, "", "#elsewhere");
    addEventListener("hashchange", () => arrived(), { once: true });
    location.hash = address;
  }), `${new URLSearchParams(fields)}`);

async function goTo(fields) {
  await setAddress(fields);
  assert.equal(await read("#notice"), "");
}

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const read = (selector) => page.$eval(selector, (node) => node.innerText);
const readAll = (selector) => page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent));
const boxOf = (selector) => page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());

/** The headlines of all the events, as the Right key comes to them. */
const headlines = (count) =>
  page.evaluate((length) => Array.from({ length }, () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    return document.querySelector("#status").textContent;
  }), count);

/** The file on show and its lit line, which must be the only one, and must be as the file has it. */
async function litLine() {
  const [file, numbers, lines] = [await read("#file"), await readAll("#code .lit .number"), await readAll("#code .lit code")];
  const source = readFileSync(new URL(`../../${file}`, import.meta.url), "utf8").split("\n");
  assert.deepEqual(lines.map((line) => line.trim()), [source[numbers[0] - 1].trim()]);
  await assertInView("#code .lit", "#code");
  return `${file}: ${lines[0].trim()}`;
}

async function assertLines(wanted) {
  for (const [event, line] of Object.entries(wanted)) {
    await goTo({ event });
    assert.match(await litLine(), line, event);
  }
}

/** The status in the middle of the longest recorded sleeps, and of the longest gaps between them. */
async function assertStatusFollowsSleeps({ otherData, traceEvents }) {
  const stop = traceEvents.find(({ args }) => ["throws", "gives_up"].includes(args?.kind))?.ts ?? otherData.wall;
  const sleeps = traceEvents.filter(({ cat }) => cat === "sleep").map(({ ts, dur }) => [ts, ts + dur]);
  const gaps = [...sleeps, [stop]].map(([begin], at) => [sleeps[at - 1]?.[1] ?? 0, begin]);
  for (const [spans, isAsleep] of [[sleeps, true], [gaps, false]]) {
    const longest = spans.filter(([a, b]) => a < b && a + b < 2 * stop).sort(([a, b], [c, d]) => d - c - (b - a)).slice(0, 12);
    const statuses = await page.$eval("#scrubber", (scrubber, times) => times.map((time) => {
      scrubber.value = time;
      scrubber.dispatchEvent(new Event("input"));
      return document.querySelector("#status").textContent;
    }), longest.map(([a, b]) => (a + b) / 2000));
    assert.deepEqual(statuses.filter((status) => status.startsWith("Asleep") !== isAsleep), [], otherData.program);
  }
}

async function assertInView(selector, frame) {
  const [inner, outer] = [await boxOf(selector), await boxOf(frame)];
  assert.ok(inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1, `${selector} is scrolled out of view`);
}

const middleOfLongest = (events, kind) => {
  const [{ ts, dur }] = events.filter((event) => event.args.kind === kind).sort((a, b) => b.dur - a.dur);
  return (ts + dur / 2) / 1000;
};

const agencies = (count, query = () => "") =>
  Array.from({ length: count }, (_, at) => `--source=http://127.0.0.1:{port}/${at + 1}${query(at)}`);

const step1 = record(built("step01_blocking"), "--slow=0.5");
const step4 = record(built("step04_callbacks"), "--history-delay=10");
const step6 = record(built("step06_reactor"), "--slow=0.5", "--history-delay=40");
const race = newFile(".html");
const terminal = unblock("race", "--slow=0.1", "--history-delay=10", "--timeout=0.3", "--html", race);

test("the arrow keys go through the trace's events one by one", async () => {
  const events = await replay(step1);
  for (const [at, event] of events.slice(0, 5).entries()) {
    await press("ArrowRight");
    assert.match(await read("#event"), new RegExp(`^${at + 1}/${events.length} .*${event.name}`));
  }
  await press("ArrowLeft");
  assert.match(await read("#event"), /^4\//);
  assert.match(await read("#queue"), /none in this run/);
  await press("End");
  assert.equal(await read("#status"), "Finished");
});

test("a spin is one event with a count, beside the queue and the step's own lines", async () => {
  const events = await replay(step4);
  await goTo({ ms: middleOfLongest(events, "spins") });
  assert.equal(await read("#status"), "Spinning");
  assert.match(await read("#event"), /\d visits in/);
  assert.match(await litLine(), /^step04_callbacks\/\w+\.cpp: .*loop\.add\(/);
});

test("the one line that did an event is lit", async () => {
  await replay(step1);
  await assertLines({ "asleep in recv": /^step01_blocking\/socket.cpp: .*::recv\(/ });
  await replay(step4);
  await assertLines({
    "ember: queued a task": /^step04_callbacks\/fetch.cpp: loop\.add\(/,
    "ember: received": /^step04_callbacks\/fetcher.cpp: exchange_\.received\(/,
    "ember: started its insert": /^step04_callbacks\/main.cpp: .*start_insert\(/,
  });
  await replay(step6);
  await assertLines({
    "set ember's timer": /^step06_reactor\/fetch.cpp: .*reactor\.after\(/,
    "ember's socket is ready to read": /^step06_reactor\/fetch.cpp: reactor\.watch\(/,
    "removed ember's timer": /^step06_reactor\/fetch.cpp: reactor\.cancel\(/,
    "stopped watching the database's pipe": /^step06_reactor\/record.cpp: reactor_\.unwatch\(/,
  });
});

testInChromium("a marker for the trace is never lit, but the call that it tells of", async () => {
  for (const [program, lines] of Object.entries({
    step01_blocking: { "asleep in connect": /::connect\(/ },
    step02_nonblocking: { "found nothing to read": /::recv\(/ },
    lab_asio: { "in io_context::run": /io\.run\(/, "ember: sent": /async_write\(/ },
    lab_completions: { "asleep in io_uring_enter": /co_await/, "ember: fetch waits": /co_await connect_to\(/ },
    lab_fibers: { "watched ember's socket to read": /fetch.cpp: .*receive_some\(/ },
  })) {
    await replay(record(built(program), "--slow=0.2"));
    await assertLines(lines);
  }
});

test("a stage's lines are shown in their real files, and not in the build's links", async () => {
  await replay(record(built("step06b_deadlines"), "--slow=0.1"));
  await assertLines({
    "set ember's timer": /^step06_reactor\/stages\/b_deadlines\/fetch.cpp: .*loop\.after\(/,
    "asleep in poll": /^step06_reactor\/stages\/b_deadlines\/loop.cpp: .*::poll\(/,
  });
});

test("for a coroutine, the co_await is lit", async () => {
  await replay(record(built("lab_coroutines"), "--slow=0.5"));
  await assertLines({
    "set ember's timer": /co_await run\.fetch_within\(/,
    "removed ember's timer": /co_await run\.fetch_within\(/,
    "ember's socket is ready to write": /co_await connect\(/,
    "ember: sent": /co_await socket\.write_all\(/,
    "watched ember's socket to read": /co_await socket\.read\(/,
    "ember's socket is ready to read": /co_await socket\.read\(/,
  });
});

test("every waiting task has a row, with its name, what it waits for and its line", async () => {
  const events = await replay(record(built("lab_cancellation"), "--scenario=silent", "--slow=0.1", "--history-delay=150", "--timeout=0.4"));
  await goTo({ event: "comet's timer is due" });
  const rows = await readAll("#tasks li");
  const recorded = events.slice(0, parseInt(await read("#event"))).filter(({ name }) => name === "stopped recording");
  const waitsFor = (words) => rows.filter((row) => new RegExp(`^${words}, at \\w+\\.hpp:\\d+$`).test(row)).length;
  assert.equal(waitsFor("for_each_source waits for the tasks of its scope"), 1);
  assert.equal(waitsFor("comet: fetch waits for a descriptor to be readable"), 1);
  const inserts = waitsFor("\\w+: aggregator::record waits for an insert");
  assert.ok(inserts >= 7 - recorded.length && inserts > 0);
  assert.equal(rows.length, inserts + 2);

  await press("ArrowRight");
  assert.match(await read("#event"), /comet: woke fetch$/);
  assert.match(await read("#tasks .concerned"), /^comet: fetch is ready to run/);
  assert.match(await litLine(), /co_await socket\.read\(/);
  await assertLines({
    "for_each_source waits for the tasks of its scope": /co_await with_scope\(/,
    "ember: connect_to_any waits for the tasks of its scope": /co_await with_scope\(/,
    "ember: aggregator::record waits for an insert": /co_await .*\.wait\(/,
  });
  assert.equal(events.filter(({ name }) => name === "set a timer").length, 9); // Eight deadlines, and the progress line.
  await goTo({ event: events.length });
  assert.ok((await readAll("#tasks li")).length <= 1);
});

test("on a learner's runtime, its own lines are lit, and a timer of no delay is a wake-up", async () => {
  await replay(record(built("runtime_solution"), "--slow=0.5"));
  await assertLines({
    "ember's wake-up is due": /^labs\/runtime\/exercise\/.*reactor\.after\(/,
    "watched ember's socket to read": /^labs\/runtime\/exercise\/.*\.watch\(/,
    "ember: received": /co_await socket\.read\(/,
  });
});

testInChromium("in every step and round, the status says asleep just when a sleep was recorded", async () => {
  await open(race);
  const rounds = JSON.parse(await page.textContent("#traces"));
  assert.deepEqual(rounds.map(({ runs }) => runs.length), [6, 6, 6, 6]);
  for (const { name, runs } of rounds) {
    for (const { trace } of runs) {
      await goTo({ round: name, run: trace.otherData.program });
      await assertStatusFollowsSleeps(trace);
    }
  }
  for (const run of [1, 2]) {
    await goTo({ round: "slow-database", run, event: "began recording" });
    assert.equal(await read("#status"), "Asleep in the insert");
    assert.match(await litLine(), /main.cpp: .*\.insert\(/);
  }
});

testInChromium("so it does in the labs on the reactor, and on a learner's loop", async () => {
  for (const program of ["lab_promises", "lab_coroutines", "lab_fibers", "loop_solution"]) {
    const traces = ["outage", "silent"].map((scenario) =>
      record(built(program), `--scenario=${scenario}`, "--slow=0.1", "--history-delay=5", "--timeout=0.15"));
    await replay(...traces);
    for (const [at, trace] of traces.entries()) {
      await goTo({ run: at + 1 });
      await assertStatusFollowsSleeps(JSON.parse(readFileSync(trace, "utf8")));
    }
  }
});

test("what Asio keeps to itself is said to be not recorded", async () => {
  await replay(record(built("lab_asio"), "--slow=0.3"));
  for (const event of ["in io_context::run", "ember: received"]) {
    await goTo({ event });
    assert.equal(await read("#status"), "In io_context::run: sleeps not recorded");
    assert.deepEqual(await readAll("#places li"), Array(3).fill("not recorded"));
  }
  assert.deepEqual(await readAll("#timelines .asleep"), []);
  assert.match(await page.textContent("#timelines"), /not recorded/);
});

testInChromium("each wake is named in the story's words, and lights its own row alone", async () => {
  const events = await replay(step6);
  for (const [at, { name, args }] of events.entries()) {
    if (args.kind !== "calls" || name.includes("tick")) continue;
    await goTo({ event: at + 1 });
    const [, waker] = /· (\w+'s socket|the database's pipe|the progress timer) is/.exec(await read("#event"));
    assert.deepEqual((await readAll(".concerned")).map((row) => row.split(":")[0]), [waker]);
  }
  assert.match(await read("#key"), /row is a callback.*Yellow/);
  await open(race, "#round=silent&run=6&event=comet's timer is due");
  assert.deepEqual(await readAll(".concerned"), ["comet's timer: due"]);
  assert.match(await read("#watches"), /comet's socket/);
});

testInChromium("at every event, each list has as many rows as its count, none is cut, and a fetch's names its agency", async () => {
  const events = await replay(record(built("step06_reactor"), "--scenario=silent", "--timeout=0.25", "--slow=0.3", "--history-delay=10"));
  const faults = await page.evaluate((length) => Array.from({ length }, () => {
    document.querySelector("#next").click();
    return [...document.querySelectorAll("#places section")].filter((list) => {
      const rows = [...list.querySelectorAll("li:not(.note)")];
      const isFaulty = (row) => row.scrollWidth > row.clientWidth || row.textContent.startsWith("fetch.cpp");
      return rows.length !== Number(list.querySelector("h3 span").textContent) || rows.some(isFaulty);
    }).map((list) => list.innerText);
  }).flat(), events.length);
  assert.deepEqual(faults, []);
});

test("a fetch that is queued as another ends is named for its own agency", async () => {
  await replay(record(built("step06_reactor"), "--max-connections=1", "--slow=0"));
  await goTo({ event: "beacon: queued a task" });
  assert.match(await read("#queue .concerned"), /^beacon: /);
});

test("the fetch that is stuck in the silent round is among what is abandoned", async () => {
  await open(race);
  for (const run of [3, 4, 5]) {
    await goTo({ round: "silent", run, ms: "end" });
    assert.match(await read("#queue h3"), /abandoned/);
    assert.equal((await readAll("#queue li")).filter((task) => task.startsWith("comet")).length, 1);
  }
  // Whether the timeout comes while that task is running is chance, so here it is made to.
  const { trace } = JSON.parse(await page.textContent("#traces")).at(-1).runs[3];
  const { args } = trace.traceEvents.find((event) => event.args?.kind === "gives_up");
  const comet = trace.otherData.sources.indexOf("comet");
  Object.assign(args, { running: trace.callbacks.findIndex(({ source }) => source === comet), queue: { count: 0, first: [] } });
  await replay(saved(trace));
  await press("End");
  assert.match((await readAll("#queue li")).join(), /^comet: fetch.cpp:\d+$/);
});

test("a helper thread's event lights the line that asked for it", async () => {
  await replay(step4);
  await assertLines({ "began recording, on a helper thread": /start_insert\(/ });
  assert.equal(await read("#running"), "Asked for by this line");
});

test("a program away from its source says that the code is not to be had", async () => {
  const moved = newFile("_step");
  copyFileSync(built("step04_callbacks"), moved);
  await replay(record(moved, "--slow=0"));
  await goTo({ event: "received" });
  assert.match(await read("#code"), /not to be had: the program was not run from where it was built/);
});

test("a stripped program has no line for a loop's events, and says so", async (t) => {
  const stripped = built("stripped_step");
  execFileSync("strip", ["-o", stripped, built("step06_reactor")]);
  t.after(() => rmSync(stripped));
  await replay(record(stripped, "--slow=0"));
  await assertLines({ "ember: received": /exchange_\.received\(/ });
  await goTo({ event: "set ember's timer" });
  assert.match(await read("#code"), /not to be had/);
});

test("promises never spin, and their code is found in a header", async () => {
  const events = await replay(record(built("lab_promises"), "--slow=0.1"));
  assert.deepEqual([...new Set(await headlines(events.length))].filter((one) => !/^Asleep/.test(one)), ["Working"]);
  await goTo({ event: "ran a next tick" });
  assert.equal(await read("#file"), "labs/promises/promise.hpp");
});

test("a sleep shows its watches and timers, and a socket goes when it is unwatched", async () => {
  const events = await replay(step6);
  await goTo({ ms: middleOfLongest(events, "sleeps") });
  assert.match(await read("#status"), /^Asleep in poll, [\d,]+ ms at most$/);
  assert.match(await read("#running"), /^On waking: /);
  await goTo({ event: "ember: received" });
  assert.match(await read("#watches ul"), /ember's socket: read/);
  assert.match(await read("#timers ul"), /ember's timer: in /);
  await goTo({ event: "ember: started its insert" });
  assert.doesNotMatch(await read("#watches ul"), /ember/);
});

test("an answer to the loop exercise is replayed with its code too", async () => {
  await replay(record(built("loop_solution"), "--slow=0.1", "--history-delay=5"));
  await goTo({ event: "ember: started its insert" });
  assert.doesNotMatch(await read("#watches ul"), /ember/);
  await assertLines({ "removed ember's timer": /^step06_reactor\/fetch.cpp: reactor\.cancel\(/ });
});

test("17 URLs make 17 different rows, and the last one's new timer is in view", async () => {
  await replay(record(built("step06_reactor"), ...agencies(17, () => "?delay=50")));
  const labels = await readAll(".label text");
  assert.equal(new Set(labels).size, 17);
  await goTo({ event: `${labels[16]}: set a timer` });
  assert.ok((await read("#timers .concerned")).startsWith(labels[16]));
  await assertInView("#timers .concerned", "#timers ul");
  await goTo({ event: 16 }); // Fifteen fetches are queued, and the new one is beyond those that are listed.
  assert.match((await readAll("#queue .concerned, #queue .note")).join(), /^and 2 more,…15.*: fetch.cpp:\d+$/);
});

test("among 1,000 sources, one failure is marked and counted, and a socket's row is in view", async () => {
  const sources = agencies(1000, (at) => (at === 616 ? "?fault=status" : ""));
  await replay(record(built("step06_reactor"), "--max-connections=100", ...sources));
  for (const event of ["…90's socket is ready", "…90: received"]) {
    await goTo({ event });
    assert.match((await readAll(".concerned")).join(), /^…90's socket: \w+$/);
    await assertInView(".concerned", "#watches ul");
  }
  assert.ok((await boxOf("#timelines .failed")).height >= 10);
  assert.match(await page.textContent("#timelines"), /1 failed, .*617.*: status/s);
  await press("End");
  assert.equal(await read("#status"), "Finished: 1 of 1,000 failed");
});

test("a run that an exception ends shows what was abandoned", async () => {
  const sources = agencies(6, (at) => (at === 2 ? "?fault=reset" : "?fault=silent"));
  await replay(record(built("step04_callbacks"), ...sources));
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) {
    await press(key);
    assert.equal(await read("#status"), "Ended by an error: connection");
    assert.match(await read("#queue h3"), /abandoned/);
    assert.equal((await readAll("#queue li")).filter((task) => task.includes("fetch.cpp")).length, 5);
    assert.match(await read("#running"), /^Threw: /);
  }
});

test("a trace of format 1 opens whole", async () => {
  const events = await replay(fileURLToPath(new URL("traces/format1.json", import.meta.url)));
  assert.equal((await headlines(events.length)).length, events.length);
  assert.equal(await read("#event"), `${events.length}/${events.length} · comet: failed: timeout`);
  await goTo({ event: "a timer is due" });
  assert.deepEqual(await readAll("#watches li"), ["comet's descriptor: read (fd 6)"]);
  assert.match(await read("#code"), /not to be had/);
});

test("a trace of format 2 opens whole, with its lambdas", async () => {
  const events = await replay(fileURLToPath(new URL("traces/format2.json", import.meta.url)));
  assert.equal((await headlines(events.length)).length, events.length);
  assert.match(await read("#event"), new RegExp(`^${events.length}/${events.length} `));
  await goTo({ event: "comet: a timer is due" });
  assert.deepEqual(await readAll(".concerned"), ["comet's timer: due"]);
  assert.equal(await read("#running"), "Running: the lambda in fetch");
  assert.match((await readAll("#code .lit")).join(), /reactor\.after.*timeout_error/);
});

test("a trace of format 3 opens whole, with its lines", async () => {
  const events = await replay(fileURLToPath(new URL("traces/format3.json", import.meta.url)));
  await headlines(events.length);
  assert.match(await read("#event"), new RegExp(`^${events.length}/${events.length} `));
  await goTo({ event: "comet's timer is due" });
  assert.deepEqual(await readAll(".concerned"), ["comet's timer: due"]);
  assert.match((await readAll("#code .lit")).join(), /co_await with_deadline/);
});

test("Space plays and pauses, unless it is pressing a button", async () => {
  await replay(step1);
  await press("Space");
  await page.waitForFunction(() => parseFloat(document.querySelector("#clock").textContent) > 2);
  await press("Space", "Home");
  await page.focus("#next");
  await press("Space");
  assert.match(await read("#event"), /^1\//);
  assert.equal(await read("#play"), "Play");
});

test("choosing a run, by a key or by its name, keeps the time", async () => {
  await replay(step1, step6);
  await goTo({ ms: 50 });
  await press("ArrowDown");
  assert.deepEqual([await read("#program"), await read("#clock")], ["step06_reactor", "50.00 ms"]);
  const name = await boxOf('[data-run="0"] .heading text');
  await page.mouse.click(name.right - 2, name.top + 5);
  assert.deepEqual([await read("#program"), await read("#clock")], ["step01_blocking", "50.00 ms"]);
});

test("the axis zooms, and the address brings back the moment and the zoom", async () => {
  await replay(step1, step6);
  await press("2", "f");
  const [bar, chart] = [await boxOf('[data-run="1"] .busy'), await boxOf("#timelines svg")];
  assert.ok(chart.right - bar.right < 20);
  await press("ArrowRight", "ArrowRight", "+");
  await page.waitForFunction(() => location.hash.includes("event=2&zoom="));
  const look = async () => [await read("aside"), await page.textContent("#axis")];
  const before = await look();
  await page.reload();
  assert.deepEqual(await look(), before);
  await setAddress({ run: "step09" });
  assert.equal(await read("#notice"), "This replay has no run “step09”.");
  await press("ArrowRight");
  assert.equal(await read("#notice"), "");
});

test("the race's page has its rounds and the terminal's figures, and fits a projector", async () => {
  await open(race, "#round=slow-database&run=step06_reactor");
  assert.equal(await read('[aria-pressed="true"]'), "A slow database");
  const [, wall, cpu] = [...terminal.matchAll(/^ {2}6 reactor +(\S+ m?s) +(\S+ m?s)/gm)][1];
  assert.ok((await read("#times")).endsWith(`as in the terminal: ${wall}, CPU ${cpu}.`));
  await press("r");
  assert.equal(await read('[aria-pressed="true"]'), "One agency down");
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 720);
});

test("it follows the system's dark mode", async () => {
  await open(race);
  const red = (selector, property) =>
    page.$eval(selector, (node, name) => Number(getComputedStyle(node)[name].match(/\d+/)), property);
  assert.ok((await red("html", "backgroundColor")) < 50 && (await red("svg .open", "fill")) < 50);
  assert.ok((await red("html", "color")) > 200 && (await red("svg text", "fill")) > 200);
});

test("on a phone the type is legible, Play is on the screen, and the keys scroll", async (t) => {
  await page.setViewportSize({ width: 390, height: 700 });
  t.after(() => page.setViewportSize({ width: 1280, height: 720 }));
  await open(race, "#run=6&event=received");
  assert.ok((await page.$eval(".label text", (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)) > 12.9);
  assert.ok((await boxOf("#play")).bottom <= 700);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  await press("ArrowDown");
  await page.waitForFunction(() => scrollY > 0);
  assert.ok(await page.isVisible("#choosing"));

  const moment = await read("#event");
  await page.focus("#code");
  await press("ArrowRight");
  await page.waitForFunction(() => document.querySelector("#code").scrollLeft > 0);
  assert.equal(await read("#event"), moment);
});

test("a label of wide letters is whole", async () => {
  const names = ["WORLD NEWS NOW", "WWWWWWWWWWWW"];
  await replay(record(built("step04_callbacks"), ...names.map((name) => `--source=${name}=http://127.0.0.1:{port}/1`)));
  const edges = await page.$$eval(".label text", (labels) => labels.map((label) => label.getBBox().x));
  assert.deepEqual(edges.map((left) => left >= 0), [true, true]);
});

test("names stay text", async () => {
  const names = ["<img>&amp;", "</script><!--"];
  await replay(record(built("step04_callbacks"), ...names.map((name) => `--source=${name}=http://127.0.0.1:{port}/1`)));
  await goTo({ event: "sent" });
  assert.deepEqual(await readAll(".label title"), names);
  assert.ok((await read("aside")).includes("</script>"));
  assert.equal(await page.locator("img").count(), 0);
});
