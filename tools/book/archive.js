// The course as one file to download, and the words that offer it.
/** @import {Edit, Page} from "./markdown.js" */
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { addressFrom, filesUnder, root } from "./course.js";
import { insertion, sectionsOf } from "./markdown.js";
import { fenced } from "./source.js";

export const archiveName = "unblock.tar.gz";

// Whatever else lies at the top, such as a class's marks or a list of feeds, is its owner's.
const ourFolders = /^(step0\d_\w+|benchmarks|common|docs|labs|tools|\.ci|\.devcontainer|\.github)$/;
const ourFiles = /^(README\.md|CHANGELOG\.md|CMakeLists\.txt|CMakePresets\.json|environment\.yml|workshop|\.clang-\w+|\.git(ignore|attributes))$/;

/** @returns {string[]} */
export const courseFiles = () =>
  readdirSync(root).flatMap((name) => (ourFolders.test(name) ? filesUnder(name) : ourFiles.test(name) ? [name] : []));

/** @param {string} book @param {string} scratch */
export function writeArchive(book, scratch) {
  for (const file of courseFiles()) cpSync(join(root, file), join(scratch, "unblock", file));
  execFileSync("tar", ["--numeric-owner", "-czf", join(book, archiveName), "-C", scratch, "unblock"]);
}

/** @param {Page} page @returns {Edit[]} */
export function offerArchive(page) {
  if (page.path !== "docs/getting.md") return [];
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  const blocks = [`**[Download the course](${addressFrom(page.path, archiveName)})**, and unpack it:`, fenced(`tar -xzf ${archiveName}`, "sh")];
  if (server && repository) blocks.push("Or clone it:", fenced(`git clone ${server}/${repository}.git unblock`, "sh"));
  const [{ body, to }] = sectionsOf(page);
  return [{ ...insertion(body, blocks.join("\n\n")), to }];
}
