// A server, a browser, and a fresh profile for each test. `scripts/test-page` says where the programs are.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

export const { CHROMIUM, GRUNDY } = process.env;

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];

let server, browser;

/** No job may end by its limit of time, where a test expects it to have been cancelled. */
export async function serve(port, ...flags) {
  const all = ["serve", "--port", `${port}`, "--timeout", "600", ...flags];
  const child = spawn(GRUNDY, all, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  const stop = () => (child.kill(), ended);
  return { address: line.match(/http:\S+/)[0], stop };
}

before(async () => {
  server = await serve(0);
  browser = await chromium.launch({ executablePath: CHROMIUM, args: QUIET });
});

after(async () => {
  await server?.stop();
  await browser?.close();
});

/**
 * A test that also fails on an exception in the page, a breach of its policy, or a request elsewhere.
 * Its body gets the page, and a way to open more tabs.
 */
export function pageTest(name, body, viewport = { width: 1280, height: 900 }) {
  test(name, async () => {
    const context = await browser.newContext({ viewport });
    const faults = [];
    const openTab = async (address = server.address) => {
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
      page.on("console", (message) => {
        // The page asks again when the server is busy.
        if (message.type() === "error" && !message.text().includes("503")) faults.push(message.text());
      });
      await page.goto(address);
      await shows(page, "#legend", "grundy");
      return page;
    };
    try {
      await body(await openTab(), openTab);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Holds back the answers to one kind of question, until the function that it returns is called. */
export async function delay(page, question) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/ask", async (route) => {
    if (question in route.request().postDataJSON()) await released;
    await route.fallback();
  });
  return release;
}

export function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export function tab(page, name) {
  return page.getByRole("tab", { name }).click();
}

export async function pick(page, name, title) {
  await page.selectOption("#catalogue", name);
  await shows(page, "#title", title);
}

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}
