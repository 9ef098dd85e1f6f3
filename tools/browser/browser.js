// A headless Chromium that keeps off the network, and the built programs.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { chromium } from "playwright-core";

/** @param {string} name @returns {string} */
export const built = (name) => join(process.env.UNBLOCK_PROGRAMS ?? "../build/bin", name);

export function launch() {
  const find = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  return chromium.launch({
    executablePath: process.env.CHROME_PATH ?? execFileSync("sh", ["-c", find]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}
