// The slides, as a projector of 1280x720 shows them. Run ./workshop slides first.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { inflateSync } from "node:zlib";

import { launch, openTab } from "./browser.js";

const root = new URL("../../", import.meta.url);
const leastPixels = 24;
const leastBarPixels = 10;

/** @param {string} path @returns {string} */
const read = (path) => readFileSync(new URL(path, root), "utf8");
const guide = read("docs/teaching.md");

/** Runs in the page. The slides lie on top of each other, so all can be laid out at once. */
async function layOutEverySlide() {
  for (const { style } of document.querySelectorAll("svg[data-marpit-svg]")) style.contentVisibility = "visible";
  await document.fonts.load("24px Code");
  for (let frame = 0; frame < 3; ++frame) await new Promise(requestAnimationFrame);
}

/**
 * Runs in the page. Sizes are those on the screen, since Marp shrinks code that is too wide.
 * @param {HTMLElement} slide
 */
function measureSlide(slide) {
  const fontOf = (element, part) => parseFloat(getComputedStyle(element, part).fontSize);
  const texts = [{ words: "the slide's number", pixels: fontOf(slide, "::after") }];
  for (const walk = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT); walk.nextNode();) {
    const { parentElement: parent, data: words } = walk.currentNode;
    if (!words.trim()) continue;
    const block = parent.closest(":is(pre, marp-pre) > code") ?? slide;
    const scale = block.getBoundingClientRect().width / block.offsetWidth;
    texts.push({ words, pixels: fontOf(parent) * scale });
  }
  const overflowing = [...slide.querySelectorAll("*")].filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const hidden = Math.max(element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight);
    if (element.matches("pre, marp-pre, table") && hidden > 1) return true;
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  });
  return {
    title: slide.querySelector("h1, h2").textContent,
    words: slide.textContent,
    prose: [...slide.querySelectorAll("h1, h2, p, li")].map((element) => element.textContent).join("\n"),
    code: [...slide.querySelectorAll("pre, marp-pre")].map((element) => element.textContent).join("\n"),
    isBlue: getComputedStyle(slide).backgroundColor === "rgb(11, 92, 153)",
    bars: [],
    texts,
    overflowing: overflowing.map((element) => element.outerHTML.slice(0, 60)),
    pictures: [...slide.querySelectorAll("img")].map(({ src, width }) => ({ src, width })),
  };
}

/**
 * Runs in the page. What is inside an <img> cannot be measured, so this draws a copy as large.
 * @param {{svg: string, width: number}} picture
 */
function measurePicture({ svg, width }) {
  const copy = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  document.body.append(copy);
  copy.style.width = `${width}px`;
  const edge = copy.getBoundingClientRect();
  const texts = [...copy.querySelectorAll("text")].map((text) => {
    const { left, top, right, bottom } = text.getBoundingClientRect();
    return {
      words: text.textContent,
      pixels: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
      isCut: left < edge.left || top < edge.top || right > edge.right || bottom > edge.bottom,
    };
  });
  const bars = [...copy.querySelectorAll("[data-run] rect")].map((bar) => bar.height.baseVal.value * bar.getScreenCTM().d);
  copy.remove();
  return { texts, bars };
}

const browser = await launch();
after(() => browser.close());
const { page, expectNoErrors } = await openTab(browser);
await page.goto(new URL("build/slides/deck/index.html", root).href);
await page.evaluate(layOutEverySlide);

const slides = [];
for (const section of await page.$$("section[id]")) {
  const slide = await section.evaluate(measureSlide);
  for (const { src, width } of slide.pictures) {
    const { texts, bars } = await page.evaluate(measurePicture, { svg: read(src), width });
    assert.match(src, /\.svg$/, "only an SVG's text can be measured");
    slide.texts.push(...texts);
    slide.bars.push(...bars);
    slide.overflowing.push(...texts.filter((text) => text.isCut).map((text) => text.words));
  }
  slides.push(slide);
}
const notes = await page.locator(".bespoke-marp-note").allTextContents();
expectNoErrors();

/** @param {{title: string}} slide @returns {string | undefined} The name of the exercise that it sets. */
const exerciseOf = ({ title }) => title.match(/^Exercise ([\w.]+)/)?.[1];
/** @param {{title: string}} slide @returns {string | undefined} The name of the exercise that it answers. */
const answerOf = ({ title }) => title.match(/^An answer to ([\w.]+)/)?.[1];

/** @param {(slide: object) => string[]} faultsOf */
const expectNone = (faultsOf) =>
  assert.deepEqual(slides.flatMap((slide) => faultsOf(slide).map((fault) => `${slide.title}: ${fault}`)), []);

test("no text is too small for the back of the room, even in a picture", () => {
  expectNone(({ texts }) =>
    texts.filter(({ pixels }) => !(pixels > leastPixels - 0.1)).map(({ words, pixels }) => `${words} (${pixels})`));
});

test("nothing overflows", () => expectNone((slide) => slide.overflowing));

test("no bar of a timeline is too thin to see", () => {
  assert.ok(slides.some(({ bars }) => bars.length > 0));
  expectNone(({ bars }) => [...new Set(bars.filter((pixels) => pixels < leastBarPixels))]);
});

test("a slide is blue if it asks a question, and only then", () => {
  expectNone(({ prose, isBlue }) => (prose.includes("?") === isBlue ? [] : ["the wrong colour"]));
});

test("a question shows no command, since a pitfall's name or an option may be the answer", () => {
  expectNone(({ words, isBlue }) => (isBlue && words.match(/workshop.*/g)) || []);
});

test("every slide has a note, and none shows a marker of the pages' checker", () => {
  assert.equal(notes.length, slides.length);
  assert.deepEqual(notes.filter((note) => /^\s*(cut|diff|shown|status|needs|not run):/m.test(note)), []);
});

test("the slides set the guide's exercises, in its order, and each before its answer", () => {
  const set = [];
  for (const slide of slides) {
    if (exerciseOf(slide)) set.push(exerciseOf(slide));
    if (answerOf(slide)) assert.equal(answerOf(slide), set.at(-1));
  }
  assert.deepEqual(set, guide.match(/(?<=^\| exercise )[\w.]+/gm));
});

test("an answer defines every function that its exercise declares", () => {
  expectNone(({ title, code }) => {
    const name = exerciseOf({ title });
    const answer = slides.filter((slide) => name && answerOf(slide) === name);
    const lines = answer.flatMap((slide) => slide.code.split("\n"));
    const declared = answer.length > 0 ? (code.match(/^\w+ \w+\(/gm) ?? []) : [];
    return declared.filter((start) => !lines.some((line) => line.startsWith(start)));
  });
});

test("no slide shows a line of the runtime's solutions", () => {
  const folder = "labs/runtime/exercise/spoilers/";
  const parts = readdirSync(new URL(`${folder}parts`, root)).map((name) => `parts/${name}`);
  const solutions = [...parts, "chat.hpp", "fetch.hpp", "../../connect.hpp"].map((name) => read(folder + name)).join("");
  const telling = new Set(solutions.split("\n").map((line) => line.trim()).filter((line) => /co_(await|return)/.test(line)));
  assert.ok(telling.size > 0);
  expectNone(({ code }) => code.split("\n").filter((line) => telling.has(line.trim())));
});

/** @returns {Map<string, number>} The minutes of each of day two's rows, from the times at which they end. */
function minutesOfDayTwo() {
  const minutes = new Map();
  let start = 60 * Number(guide.match(/\| from (\d+):00 \|/)[1]);
  for (const [, name, hour, minute] of guide.matchAll(/^\| ([^,|]+).* \| (\d+):(\d+) \|$/gm)) {
    const end = 60 * Number(hour) + Number(minute);
    assert.ok(end > start, name);
    minutes.set(name, end - start);
    start = end;
  }
  return minutes;
}

test("day two gives each stage at least the time that the runtime's page allows", () => {
  const stages = [...minutesOfDayTwo()].filter(([name]) => name.startsWith("exercise runtime."));
  assert.ok(stages.length > 0);
  for (const [name, given] of stages) {
    const row = new RegExp(`\\(${name.split(".")[1]}\\.md\\) .* (\\d+) \\|$`, "m");
    assert.ok(given >= Number(read("labs/runtime/exercise/README.md").match(row)[1]), name);
  }
});

test("a full first day gives each exercise at least the time that its page allows", () => {
  expectNone(({ title, words }) => {
    const name = exerciseOf({ title });
    if (!name || name.startsWith("runtime.")) return [];
    const row = guide.split("\n").find((line) => line.startsWith(`| exercise ${name},`));
    const given = Number(row.match(/(?<=\| )\d+(?= \|)/g).at(-1));
    const allowed = Number(read(words.match(/[\w/]+\.md/)[0]).match(/allow\s+(\d+)/i)[1]);
    return given >= allowed ? [] : [`${given} minutes, and not ${allowed}`];
  });
});

test("the pages that the slides send people to exist", () => {
  expectNone(({ words }) => (words.match(/[\w/]+\.md/g) ?? []).filter((path) => !existsSync(new URL(path, root))));
});

test("step 3's chart, which is twice as long as step 2's, says that the database is slow", () => {
  const slide = slides.find(({ pictures }) => pictures.some(({ src }) => src.endsWith("timeline_step3.svg")));
  assert.match(slide.words, /database is slow/);
});

/** @param {string[]} options */
const renderSlides = (...options) =>
  spawnSync(fileURLToPath(new URL("workshop", root)), ["slides", ...options], {
    encoding: "utf8",
    env: {
      ...process.env,
      CHROMIUM: process.env.CHROME_PATH,
      CHROME_PATH: fileURLToPath(new URL("offline_chromium.sh", import.meta.url)),
    },
  });

test("./workshop slides refuses what it does not know", () => {
  for (const options of [["--pfd"], ["pdf"], [""], ["--pdf", "--notes"]]) {
    const { status, stderr } = renderSlides(...options);
    assert.equal(status, 2, options.join(" "));
    assert.match(stderr, /takes only --pdf/);
  }
});

test("--pdf prints a page for each slide, in the deck's font", () => {
  const file = new URL("build/slides/slides.pdf", root);
  rmSync(file, { force: true });
  const { status, stderr } = renderSlides("--pdf");
  assert.equal(status, 0, stderr);
  const streams = readFileSync(file, "latin1").matchAll(/\/ObjStm.*?stream\n(.*?)\nendstream/gs);
  const objects = [...streams].map(([, packed]) => inflateSync(Buffer.from(packed, "latin1"))).join("");
  assert.equal(objects.match(/\/Type \/Page\b/g).length, slides.length);
  assert.ok(objects.includes("MPLUSCodeLatin"), "the browser could not read the files beside the deck");
});
