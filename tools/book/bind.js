// Makes the book from the pages and the recorded replays: node bind.js MDBOOK REPLAYS BOOK
//
// mdBook lists, prints and searches every page that it is given, so it runs three times. The chapters
// give the contents and the version to print. The annex, of hints, source files and diffs, is reached
// only by links. And the search index comes from chapters that have had their answers cut out.
/** @import {Volume} from "./pages.js" */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { writeArchive } from "./archive.js";
import { root } from "./course.js";
import { preparePages } from "./pages.js";

const [mdbook, replays, book] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "unblock-"));
const recursive = true;

/** Changes what mdBook has no setting for. @param {string} html @returns {string} */
const adapted = (html) => html
  .replace("<body>", '<body><a class="skip" href="#mdbook-content">Skip to the text</a>')
  .replace(/<nav class="nav-(wide-)?wrapper".*?<\/nav>/gs, "") // Its arrows know only the order of the contents.
  .replace(/<p>.*to navigate between chapters<\/p>/, "")
  .replace(/<li .*id="mdbook-theme-(rust|coal|ayu)".*/g, ""); // Their links or comments are too faint.

/** @param {string} name @param {Volume} volume @returns {string} The folder of its web pages. */
function render(name, volume) {
  const folder = join(scratch, name);
  for (const part of ["book.toml", "theme"]) cpSync(join(root, "tools/book", part), join(folder, part), { recursive });
  for (const [path, text] of volume) {
    mkdirSync(dirname(join(folder, "src", path)), { recursive });
    writeFileSync(join(folder, "src", path), text);
  }
  execFileSync(mdbook, ["build", folder], { stdio: "inherit", env: { MDBOOK_LOG: "warn" } });
  for (const path of [...volume.keys(), "print.md"].filter((file) => file !== "SUMMARY.md")) {
    const page = join(folder, "book", path.replace(/md$/, "html"));
    writeFileSync(page, adapted(readFileSync(page, "utf8")));
  }
  return join(folder, "book");
}

try {
  const { chapters, annex, searchable, pictures } = preparePages();
  const layers = [render("annex", annex), render("chapters", chapters)];
  const index = join(render("searchable", searchable), "searchindex.js");
  rmSync(book, { recursive, force: true });
  for (const layer of layers) cpSync(layer, book, { recursive });
  cpSync(index, join(book, "searchindex.js"));
  for (const picture of pictures) cpSync(join(root, picture), join(book, picture));
  cpSync(replays, join(book, "replays"), { recursive, filter: (file) => !file.endsWith(".json") });
  writeArchive(book, scratch);
} catch (error) {
  console.error(`book: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive });
}
