// The service's search page, in a real browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { built, launch } from "./browser.js";

test("a search shows headlines as text, and links only to the web", async (t) => {
  const items = [
    { title: "<b>Tea & cake</b>", url: "https://news.example/tea" },
    { title: "Tea, scripted", url: "javascript:alert(1)" },
  ];
  const agency = createServer((request, reply) => {
    reply.statusCode = request.url.startsWith("/down") ? 503 : 200;
    reply.end(JSON.stringify({ version: "https://jsonfeed.org/version/1.1", items }));
  }).listen(0, "127.0.0.1");
  await once(agency, "listening");
  const origin = `http://127.0.0.1:${agency.address().port}`;
  const sources = ["--source", `<i>up</i>=${origin}/`, "--source", `down=${origin}/down`];
  const server = spawn(built("lab_server"), ["--model=reactor", ...sources]);
  const [line] = await once(server.stdout, "data");
  const browser = await launch();
  t.after(async () => {
    await browser.close();
    server.kill();
    agency.close();
  });

  const page = await browser.newPage();
  await page.goto(`${line}`.trim().replace("listening on ", ""));
  await page.fill("input", "tea");
  await page.keyboard.press("Enter");
  await page.getByText("1 of 2 agencies answered.").waitFor();
  assert.deepEqual(await page.locator("h2").allInnerTexts(), ["<i>up</i>", "down"]);
  assert.deepEqual(await page.locator("li").allInnerTexts(), items.map((item) => item.title));
  assert.equal(await page.locator("a").getAttribute("href"), items[0].url);
  assert.match(await page.innerText("main"), /Failed \(status\)/);
});
