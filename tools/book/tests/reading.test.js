// The book in a real browser, on a wide screen and a narrow one.
/** @import {AddressInfo} from "node:net" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, openTab } from "../../browser/browser.js";
import { root } from "../course.js";
import { book, chaptersOf, read } from "./site.js";

const prefix = "/some/deep/path/";
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
  const body = pathname.startsWith(prefix) && (await readFile(join(book, pathname.slice(prefix.length))).catch(() => false));
  if (pathname.endsWith(".svg")) response.setHeader("Content-Type", "image/svg+xml");
  response.writeHead(body ? 200 : 404).end(body || "");
}).listen(0, "127.0.0.1");
await once(server, "listening");
const inFolder = `${pathToFileURL(book).href}/`;
const onServer = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}${prefix}`;

const browser = await launch();
const { page, expectNoErrors } = await openTab(browser);
page.setDefaultTimeout(20_000);
await page.addInitScript("window.print = () => {}");
/** @type {string[]} */
const strays = [];
page.on("request", (request) => [inFolder, onServer, "data:"].some((home) => request.url().startsWith(home)) || strays.push(request.url()));
page.on("response", (response) => response.status() >= 400 && strays.push(response.url()));
afterEach(() => {
  expectNoErrors();
  assert.deepEqual(strays.splice(0), []);
});
after(async () => {
  await browser.close();
  server.close();
});

const wide = { width: 1280, height: 720 };
const narrow = { width: 390, height: 844 };
const replay = page.frameLocator(".replay iframe");

/** @param {string} path */
async function open(path, screen = wide, home = inFolder) {
  await page.setViewportSize(screen);
  await page.goto(home + path);
}

/** @param {string} words @returns {Promise<string>} The results. */
async function search(words) {
  await page.locator("#mdbook-searchbar").fill(words);
  await page.keyboard.press("End"); // mdBook searches when a key comes up.
  await page.locator("#mdbook-searchresults-header", { hasText: words }).waitFor();
  return page.locator("#mdbook-searchresults").innerText();
}

for (const { where, screen, home } of [
  { where: "wide, from a folder", screen: wide, home: inFolder },
  { where: "narrow, under a path on a server", screen: narrow, home: onServer },
]) {
  test(`${where}: the front page's race is folded, with a replay that plays`, async () => {
    await open("index.html", screen, home);
    assert.doesNotMatch(await page.innerText("main"), /\d ms/);
    assert.ok(await page.locator(".replay").isHidden());
    await page.locator(".answer > summary").click();
    assert.match(await page.innerText("main"), /\d ms/);
    await replay.locator("#status", { hasText: "Asleep in poll" }).waitFor();
    const before = await replay.locator("#clock").innerText();
    await replay.locator("#play").click();
    await replay.locator("#clock", { hasNotText: before }).waitFor();
    assert.ok(await replay.locator("html").evaluate((html) => html.scrollHeight <= innerHeight && html.scrollWidth <= innerWidth));
  });

  test(`${where}: next, previous and the contents lead along the road`, async () => {
    const [front, first] = chaptersOf(book);
    await open(front, screen, home);
    await page.locator("a[rel~=next]:visible").click();
    await page.waitForURL(home + first);
    assert.equal(await page.locator("a[rel=prev]:visible").evaluate((link) => /** @type {HTMLAnchorElement} */ (link).href), home + front);
    if (screen === narrow) await page.locator("#mdbook-sidebar-toggle").click();
    await page.locator("#mdbook-sidebar a", { hasText: "Step 4" }).click();
    await page.waitForURL(`${home}step04_callbacks/index.html`);
  });

  test(`${where}: an exercise names its folder, and leads back to the place that was left`, async () => {
    for (const way of ['main p a:has-text("back to the lesson")', "a[rel=next]"]) {
      await open("step02_nonblocking/exercises/3/index.html", screen, home);
      assert.match(await page.innerText("main h1 + p"), /step02_nonblocking\/exercises\/3/);
      await page.click(way);
      await page.waitForFunction(() => {
        const top = document.querySelector('main p a[href="exercises/3/index.html"]')?.getBoundingClientRect().top ?? 0;
        return top > 50 && top < innerHeight;
      });
    }
  });

  test(`${where}: the arrow keys step the replay, which hides an exercise's answer until it is asked for`, async () => {
    for (const [lesson, exercise] of [["step01_blocking", "1.1"], ["step04_callbacks", "4.1"], ["step05_errors", "5.1"]]) {
      await open(`${lesson}/index.html`, screen, home);
      await page.locator(".answer > summary").click();
      await replay.locator("#event", { hasText: "/" }).waitFor();
      await page.locator(".replay").scrollIntoViewIfNeeded();
      while (!(await replay.locator("#file").innerText()).endsWith("/fetch.cpp")) {
        const event = await replay.locator("#event").innerText();
        await page.keyboard.press("ArrowRight");
        await replay.locator("#event", { hasNotText: event }).waitFor();
      }
      assert.ok(await replay.locator("#code .lit").isHidden());
      await replay.getByText(`gives away the answer to exercise ${exercise}`).click();
      assert.ok(await replay.locator("#code .lit").isVisible());
    }
  });

  test(`${where}: the keyboard skips to the text, and opens the contents and their folds`, async () => {
    await open("step01_blocking/index.html", screen, home);
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator("main :focus").count(), 1);
    for (let presses = screen === wide ? 2 : 1; presses > 0; --presses) await page.press("#mdbook-sidebar-toggle", "Enter");
    assert.equal(await page.innerText(".chapter :focus"), "Step 1: blocking");
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    assert.equal(await page.getAttribute(".chapter :focus", "aria-expanded"), "false");
    assert.ok(await page.locator(".chapter a", { hasText: "Exercise 1.1" }).isHidden());
  });

  test(`${where}: search finds a lesson and the names in its code, but not a prediction's answer`, async () => {
    await open("step04_callbacks/index.html", screen, home);
    const [question, answer] = await page.locator("#predict + p, .answer > p:not(:has(img))").allTextContents()
      .then((texts) => [texts[0], texts[texts.length - 1]].map((text) => text.split(/\s+/).slice(0, 12).join(" ")));
    await page.locator("#mdbook-search-toggle").click();
    assert.match(await search(question), /Step 4.*Predict/);
    assert.doesNotMatch(await search(answer), new RegExp(`Step 4.*» ${await page.locator("h2:has(+ .answer)").innerText()}`));
    assert.match(await search("take_outgoing"), /Step 1/);
    for (const name of ["coroutine_handle", "std::coroutine_handle"]) assert.match(await search(name), /a task/);
    for (const word of ["backpressure", "back-pressure"]) assert.match(await search(word), /Glossary/);
    assert.doesNotMatch(await search("clearly better than the row above"), /The race/);
  });

  test(`${where}: one lesson is printed with its answer, which is then folded again`, async () => {
    await open("step01_blocking/index.html", screen, home);
    await page.evaluate(() => addEventListener("beforeprint", () => (document.title = document.body.innerText)));
    await page.pdf({ pageRanges: "1" });
    assert.match(await page.title(), /Run .*wall time [\d,]+ ms/s);
    assert.equal(await page.locator("details[open]").count(), 0);
  });

  test(`${where}: each hint, and the solution, opens by itself`, async () => {
    await open("step04_callbacks/exercises/1/index.html", screen, home);
    await page.locator("main a", { hasText: "Hints and a solution" }).click();
    await page.waitForURL(/spoilers/);
    const shown = () => page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.lastElementChild?.checkVisibility()));
    assert.deepEqual(await shown(), [false, false, false, false]);
    await page.getByText("Hint 2").click();
    assert.deepEqual(await shown(), [false, true, false, false]);
  });
}

/** Each lesson, the programs that its replay may show, and what it says as it opens. */
const lessons = {
  "step01_blocking/index.html": ["step01_blocking", /Asleep in recv/],
  "step02_nonblocking/index.html": ["step01_blocking step02_nonblocking", /Spinning/],
  "step03_loop/index.html": ["step03_loop", /queued itself again/],
  "step04_callbacks/index.html": ["step03_loop step04_callbacks", /started its insert/],
  "step05_errors/index.html": ["step04_callbacks step05_errors", /comet: failed/],
  "step06_reactor/index.html": ["step05_errors step06a_readiness", /Asleep in poll/],
  "step06_reactor/timers.html": ["step06b_deadlines", /comet's timer is due/],
  "labs/coroutines/index.html": ["step01_blocking lab_coroutines", /harbour: fetch waits for/],
};
for (const [lesson, [programs, moment]] of Object.entries(lessons)) {
  test(`${lesson} hides its answer, and then replays its own moment and no later step`, async () => {
    await open(lesson);
    assert.ok(await page.locator("#predict + p").isVisible());
    assert.equal(await page.locator(".answer > :not(summary):visible").count(), 0);
    // Step 2 asks about a demo. The others ask about the very run that is replayed.
    if (!lesson.startsWith("step02")) assert.ok(await page.locator(".replay").isHidden());
    await page.locator(".answer > summary").click();
    await replay.locator("aside", { hasText: moment }).waitFor();
    assert.equal((await replay.locator(".heading text[font-weight]").allTextContents()).join(" "), programs);
    assert.equal(await replay.locator("#program").innerText(), `${programs}`.split(" ").at(-1));
    const isLitInView = (/** @type {Element} */ line) => line.getBoundingClientRect().top < innerHeight;
    assert.ok(await replay.locator("#code .lit").first().evaluate(isLitInView));
  });
}

test("the page and its replay are dark with the system, or as the reader chooses", async () => {
  /** @param {Element} html */
  const isDark = (html) => parseInt(getComputedStyle(html).backgroundColor.slice("rgb(".length)) < 128;
  await open("step02_nonblocking/index.html");
  const darkness = async () => [await page.locator("html").evaluate(isDark), await replay.locator("html").evaluate(isDark)];
  assert.deepEqual(await darkness(), [true, true]);
  await page.emulateMedia({ colorScheme: null }); // While it is emulated, a frame does not follow its page.
  for (const theme of ["light", "navy"]) {
    await page.locator("#mdbook-theme-toggle").click();
    await page.locator(`#mdbook-theme-${theme}`).click();
    await page.reload();
    assert.deepEqual(await darkness(), [theme === "navy", theme === "navy"]);
  }
});

test("in each theme, links and all the colours of code stand out from their ground", async () => {
  await open("step03_loop/index.html");
  const themes = await page.locator("button.theme").allTextContents();
  assert.deepEqual(themes, ["Auto", "Light", "Navy"]);
  for (const theme of themes.slice(1)) {
    await page.locator("#mdbook-theme-toggle").click();
    await page.locator("button.theme", { hasText: theme }).click();
    await page.reload();
    const faint = await page.locator("main p a[href], pre span[class^=hljs]").evaluateAll((parts) => {
      /** @param {string} colour */
      const luminance = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) =>
        sum + weight * ((Number(colour.match(/\d+/g)?.[at]) / 255 + 0.055) / 1.055) ** 2.4, 0.05);
      return parts.filter((part) => {
        const ground = getComputedStyle(part.closest("pre > code") ?? document.documentElement).backgroundColor;
        return Math.abs(Math.log(luminance(getComputedStyle(part).color) / luminance(ground))) < Math.log(4.5);
      }).map((part) => part.className || "a link");
    });
    assert.deepEqual([...new Set(faint)], [], theme);
  }
});

test("on a phone, the arrow keys slide a block of code", async () => {
  await open("step01_blocking/index.html", narrow);
  await page.locator("main > pre > code.language-cpp").first().press("ArrowRight");
  await page.waitForFunction(() => document.activeElement?.scrollLeft);
  assert.match(page.url(), /step01_blocking\/index/);
});

test("a link to a source file opens all of it, highlighted", async () => {
  await open("step01_blocking/index.html", narrow);
  await page.locator('main a[href$="pp.html"]:visible').first().click();
  await page.waitForURL(/source/);
  await page.locator("main .hljs-keyword").first().waitFor();
  assert.equal(await page.locator("main pre code").textContent(), read(root, await page.locator("main h1 + p").innerText()));
  assert.equal(await page.locator("a[rel~=next]").count(), 0);
});

test("each step and stage has a diff, linked from a lesson, with all that ./workshop diff shows", async () => {
  const chapters = chaptersOf(book).map((chapter) => read(book, chapter)).join("");
  for (const step of "2 3 4 5 6a 6b 6c 6d 6e 6f 6g 6h 6".split(" ")) {
    assert.ok(chapters.includes(`href="../changes/${step}.html"`), step);
    assert.match(read(book, `changes/${step}.html`), /class="language-diff">@@/);
  }
  await open("changes/6d.html", narrow);
  const expected = `${execFileSync(join(root, "workshop"), ["diff", "6d"])}`.match(/^[-+](?!-- |\+\+ ).*/gm);
  assert.deepEqual(await page.locator(".hljs-addition, .hljs-deletion").allTextContents(), expected);
});

// The version to print has every chapter, so one page shows them all on a phone.
test("on a phone, only code, figures and tables of numbers slide sideways, and every label has 12 pixels", async () => {
  await open("print.html", narrow);
  assert.equal(await page.locator("main h1").count(), chaptersOf(book).length);
  await page.locator("details").evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute("open", "")));
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const tooWide = await page.locator(".content, main :is(p, li, h1, h2, h3, .table-wrapper:not(.figures))").evaluateAll((blocks) =>
    blocks.filter((block) => block.scrollWidth > block.clientWidth + 1).map((block) => block.textContent?.slice(0, 80)));
  assert.deepEqual(tooWide, []);
  assert.deepEqual(await page.locator(".stacked th", { hasText: /^(\d|libuv|libev)$/ }).allTextContents(), []);

  const timeline = page.locator('.figure:has([src$="timeline_step4.svg"])');
  for (const isWhole of [true, false]) {
    await timeline.dispatchEvent("click");
    assert.equal(await timeline.evaluate((figure) => figure.scrollWidth === figure.clientWidth), isWhole);
  }

  const figures = await page.locator('main img[src$=".svg"]').evaluateAll((images) =>
    images.map((image) => ({ file: image.getAttribute("src") ?? "", width: image.clientWidth })));
  assert.ok(figures.length > 10);
  const tooSmall = await page.evaluate((drawings) => drawings.filter(({ text, width }) => {
    const box = Object.assign(document.createElement("div"), { innerHTML: text });
    document.body.replaceChildren(box);
    box.querySelector("svg")?.setAttribute("style", `width: ${width}px; height: auto`);
    const sizes = [...box.querySelectorAll("text")].map((label) => {
      const { a, b } = label.getScreenCTM() ?? new DOMMatrix();
      return parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
    });
    return Math.min(...sizes) < 11.9;
  }).map(({ file }) => file), figures.map((figure) => ({ ...figure, text: read(book, figure.file) })));
  assert.deepEqual(tooSmall, []);
});

test("on paper the ink is black, the answers are open, and figures stand for the replays", async () => {
  await open("print.html");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator("details:not([open]), main iframe").count(), 0);
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.locator('img[src$="timeline_step4.svg"]').isVisible());
  assert.equal(await page.locator("main p").first().evaluate((words) => getComputedStyle(words).color), "rgb(0, 0, 0)");
});
