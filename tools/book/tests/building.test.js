// What is in the book, and what is kept out of it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { archiveName, courseFiles } from "../archive.js";
import { faultInTimes, tryUntilTrue } from "../claims.js";
import { isSpoiler, nameInBook, pagePaths, root } from "../course.js";
import { redirectLinks } from "../links.js";
import { readPage } from "../markdown.js";
import { book, chaptersOf, faultyReferences, filesOf, read } from "./site.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "unblock-")));
after(() => rmSync(scratch, { recursive: true }));

/** @param {string} path @returns {string} */
const webPageOf = (path) => nameInBook(path).replace(/md$/, "html");

test("no link is broken, and nothing is loaded from another host", () => {
  assert.deepEqual(faultyReferences(book), []);
});

test("that check finds each kind of faulty reference", () => {
  const folder = join(scratch, "faulty");
  const faults = ['a href="gone.html"', 'a href="#gone"', 'a href="/a.html"', 'img src="https://example.invalid/a.png"'];
  mkdirSync(folder);
  writeFileSync(join(folder, "a.html"), ['a id="here" href="a.html#here"', ...faults].map((tag) => `<${tag}>`).join(""));
  writeFileSync(join(folder, "a.css"), "p { background: url(//example.invalid/a.png) }");
  assert.equal(faultyReferences(folder).length, faults.length + 1);
});

test("the contents have every page once, in the order of the road", () => {
  const chapters = chaptersOf(book);
  assert.deepEqual([...chapters].sort(), pagePaths().filter((path) => !isSpoiler(path)).map(webPageOf).sort());
  const landmarks = [
    "index", "docs/getting", "step01_blocking/index", "step01_blocking/exercises/1/index", "step02_nonblocking/index",
    "step05_errors/index", "step06_reactor/index", "step06_reactor/timers", "step06_reactor/exercises/loop/index",
    ...[1, 2, 3, 4, 5, 6, 7, 8].map((stage) => `step06_reactor/exercises/loop/${stage}`),
    "step06_reactor/in_earnest", "labs/runtime/exercise/index", "labs/runtime/exercise/9", "labs/runtime/exercise/10",
    "labs/index", "step06_reactor/library", "labs/pollers/index", "labs/pollers/exercise/index", "docs/glossary",
  ].map((page) => `${page}.html`);
  assert.deepEqual(chapters.filter((page) => landmarks.includes(page)), landmarks);
});

test("every page's arrow goes where its text says, and names that page, whose title no other has", () => {
  /** @param {string} page */
  const titleOf = (page) => read(book, page).match(/<title>(.*?)( - Unblock)?<\/title>/)?.[1].replaceAll("&#x27;", "'");
  const chapters = chaptersOf(book);
  assert.equal(new Set(chapters.map(titleOf)).size, chapters.length);
  for (const page of chapters.slice(0, -1)) {
    const html = read(book, page);
    const [[, address, label], ...others] = html.matchAll(/<a rel="next" href="([^"]+)".*?<\/small> (.*?)<\/a>/g);
    const said = [...html.matchAll(/Next:(?!<\/code>)[^<]*<a href="([^"#]+)|<a href="([^"]+)">back to the l/g)].at(-1);
    assert.equal(address, said?.[1] ?? said?.[2] ?? address, page);
    assert.equal(label, titleOf(join(page, "..", address.split("#")[0])), page);
    assert.ok(others.length === 0 && !html.includes("nav-chapters"), page);
  }
});

test("a run that belies its lesson is made again, and at last refused", () => {
  const busy = { program: "step02_nonblocking", wall: 330, cpu: 99 };
  const runs = [busy, { ...busy, wall: 500, cpu: 320 }, { ...busy, cpu: 320 }, busy];
  tryUntilTrue("step 2", () => faultInTimes(runs.shift() ?? busy, 321));
  assert.equal(runs.length, 1);
  assert.throws(() => tryUntilTrue("step 2", () => faultInTimes(busy, 321)), /step 2 took 330 ms, CPU 99 ms.*idle/);
  assert.notEqual(faultInTimes({ ...busy, program: "step06_reactor" }, 321), "");
});

test("the archive has the hints, since the book has", () => {
  assert.match(`${execFileSync("tar", ["-tzf", join(book, archiveName)])}`, /exercises\/1\/spoilers\/README.md/);
});

test("each page of hints is linked from its exercise, and is neither searched nor printed", () => {
  const hints = pagePaths().filter(isSpoiler).map(webPageOf);
  assert.ok(hints.length > 0);
  for (const page of hints) {
    assert.ok(read(book, page.replace("spoilers/", "")).includes(`href="${page.slice(page.indexOf("spoilers/"))}"`), page);
  }
  assert.doesNotMatch(read(book, "searchindex.js"), /(spoilers|source|changes)\/[^"]*\.html|Hint 1/);
  assert.doesNotMatch(read(book, "print.html"), /Hint 1/);
});

test("a link to a learner's file, or to no file, stops the build", () => {
  /** @param {string} target */
  const linkTo = (target) => () => redirectLinks(readPage("docs/new.md", `[this](${target})`), (path) => path);
  assert.throws(linkTo("../step01_blocking/exercises/1/mine.cpp"), /never published/);
  assert.throws(linkTo("../../elsewhere.txt"), /never published/);
  assert.throws(linkTo("gone.md"), /docs\/new.md links to docs\/gone.md, which does not exist/);
});

const newPage = `# A new page

Plainword, and [a folder](../step01_blocking/exercises).

## Predict

Questionword?

## Any heading

Answerword.

## More

<details><summary>Why?</summary>

Foldedword.

</details>

Lastword.
`;

test("a teacher's copy, with no spoilers, a new page and a learner's files", async (context) => {
  const copy = join(scratch, "course");
  const made = join(copy, "build/book");
  for (const file of courseFiles().filter((path) => !isSpoiler(path))) {
    cpSync(join(root, file), join(copy, file));
  }
  symlinkSync(join(root, "tools/node_modules"), join(copy, "tools/node_modules"));
  writeFileSync(join(copy, "docs/new.md"), newPage);
  for (const name of ["mine.cpp", "mine.1.cpp", "mine.md"]) writeFileSync(join(copy, "step01_blocking/exercises/1", name), "Privateword");
  writeFileSync(join(copy, "marks.csv"), "Privateword");
  execFileSync("node", [join(copy, "tools/book/bind.js"), process.env.UNBLOCK_MDBOOK ?? "mdbook", join(root, "build/replays"), made], {
    env: { ...process.env, GITHUB_SERVER_URL: "https://example.invalid", GITHUB_REPOSITORY: "school/course" },
  });
  const files = filesOf(made);

  await context.test("has no hints, and no broken link", () => {
    assert.deepEqual(files.filter((file) => file.includes("spoilers")), []);
    assert.deepEqual(faultyReferences(made), []);
  });
  await context.test("has the new page in its contents", () => assert.ok(chaptersOf(made).includes("docs/new.html")));
  await context.test("can be searched for that page's words, but not for its answers", () => {
    const words = ["Plainword", "Questionword", "Answerword", "Foldedword", "Lastword"];
    assert.deepEqual(words.filter((word) => read(made, "docs/new.html").includes(word)), words);
    assert.deepEqual(words.filter((word) => read(made, "searchindex.js").includes(word)), ["Plainword", "Questionword", "Lastword"]);
  });
  await context.test("has nothing of the learner's, even from a folder that is linked to", () => {
    assert.ok(files.includes("source/step01_blocking/exercises/1/starter.cpp.html"));
    assert.deepEqual(files.filter((file) => file.includes("/mine.") || read(made, file).includes("Privateword")), []);
  });
  await context.test("says how to clone it, and has an archive in which exercise 1.1 can be checked", () => {
    assert.match(read(made, "docs/getting.html"), /git clone https:\/\/example.invalid\/school\/course.git unblock/);
    const names = execFileSync("tar", ["-xzvf", join(made, archiveName), "-C", scratch], { encoding: "utf8" });
    assert.doesNotMatch(names, /spoilers|\/mine\.|marks.csv|node_modules|^unblock\/build/m);
    const { status, stdout, stderr } = spawnSync("./workshop", ["check", "1.1"], { cwd: join(scratch, "unblock"), encoding: "utf8" });
    assert.match(stdout, /not written yet.*step01_blocking\/exercises\/1\/mine.cpp/s, stderr);
    assert.equal(status, 1);
  });
});

test("the workflow publishes only when it is started by hand", () => {
  const [, events] = read(root, ".github/workflows/book.yml").match(/^on:\n((?: .*\n)+)/m) ?? [];
  assert.deepEqual(events.match(/^ {2}\w+/gm), ["  workflow_dispatch"]);
});
