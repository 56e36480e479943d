// Talks to the people of the first room in headless Chromium, with an undo and a reload on the way,
// and again in the terminal. usage: page.mjs CHROMIUM DUNGEON
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { run, traceInTerminal } from "../play/common.mjs";

const [executablePath, dungeon] = process.argv.slice(2);
const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
const browser = await chromium.launch({ executablePath, args: quiet });
const page = await browser.newPage({ offline: true, reducedMotion: "reduce" });
const moves = [];

async function say(words) {
  const index = (await page.locator("#choices a").allTextContents()).findIndex((text) => text.includes(words));
  assert.ok(index >= 0, `${words} is on offer`);
  moves.push(index + 1);
  await page.locator("#choices a").nth(index).dispatchEvent("click");
}

try {
  run("gg-play", ["--html", "-o", "page.html", dungeon]);
  await page.goto(pathToFileURL(resolve("page.html")).href);
  assert.match(await page.locator("#story").textContent(), /Maud the lamplighter is here/);
  for (const words of ["who the lamps are for", "Admire the cask", "Pell is her thief"]) await say(words);
  await page.keyboard.press("u");
  moves.push("u");
  await page.reload();
  for (const words of ["Hold the ladder", "the bread", "ask for the tinderbox", "only cold", "the key on"]) await say(words);
  assert.match(await page.locator("#story").textContent(), /like I had a door/);
  assert.match(await page.locator("#inventory").textContent(), /small.key/);

  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("t")]);
  assert.equal(readFileSync(await download.path(), "utf8"), traceInTerminal(dungeon, moves));
} finally {
  await browser.close();
}
