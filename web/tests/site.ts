// The built site on a plain host of the tests' own, under a path, and ways to use it as a visitor does.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import { target } from "./support.ts";

export const site = join(target, "web");
const PATH = "/a/class/";
/** A plain host does not know WebAssembly's type. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const test = base.extend<{ host: { url: string; shut: () => void } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures' names from this.
  host: async ({}, use) => {
    const server = createServer(async ({ url = "" }, response) => {
      const name = new URL(url, "http://localhost").pathname.slice(PATH.length) || "index.html";
      const body = url.startsWith(PATH) ? await readFile(join(site, name)).catch(() => null) : null;
      response
        .writeHead(body ? 200 : 404, {
          "content-type": TYPES[extname(name)] ?? "application/octet-stream",
        })
        .end(body);
    });
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    const shut = () => server.close().closeAllConnections();
    await use({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`, shut });
    shut();
  },

  page: async ({ page, host }, use) => {
    const surprises: string[] = [];
    page.on("pageerror", (error) => surprises.push(String(error)));
    page
      .context()
      .on(
        "request",
        (request) =>
          /^(blob|data):/.test(request.url()) ||
          request.url().startsWith(host.url) ||
          surprises.push(request.url()),
      );
    await page.goto(host.url);
    await expect(verdict(page)).toContainText("8 pieces: optimal");
    await use(page);
    expect(surprises).toEqual([]);
  },
});

export const verdict = (page: Page) => page.locator("main").getByRole("status");
export const editor = (page: Page, name = "The model") => page.getByRole("textbox", { name });
export const report = (page: Page) => page.frameLocator("iframe.page");

export async function press(page: Page, ...names: string[]) {
  for (const name of names) await page.getByRole("button", { name, exact: true }).click();
}

export async function pick(page: Page, name: string) {
  await page.getByLabel("Pick a model").selectOption(name);
}

export async function write(page: Page, text: string, name?: string) {
  await editor(page, name).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Writes a model, and waits for it to be the one that is shown. */
export async function writeModel(page: Page, text: string) {
  const title = `Model ${text.length}`;
  await write(page, `title: ${title}\n${text}`);
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
}

export async function download(page: Page, label: string): Promise<Buffer> {
  await press(page, "Download");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: new RegExp(`^${label} `) }).click(),
  ]);
  await press(page, "Close");
  return readFile(await file.path());
}

export async function share(page: Page, task?: string): Promise<string> {
  await press(page, "Share");
  const field = page.getByLabel("The link");
  await expect(field).toHaveValue(/#1=/);
  if (task) {
    const earlier = await field.inputValue();
    await page.getByLabel("As an exercise").check();
    await expect(field).not.toHaveValue(earlier);
    const plain = await field.inputValue();
    await page.getByLabel("The task").fill(task);
    await expect(field).not.toHaveValue(plain);
  }
  const link = await field.inputValue();
  await press(page, "Close");
  return link;
}

/** The end of a link that holds `shared`. */
export const packed = (shared: unknown) =>
  `#1=${deflateRawSync(JSON.stringify(shared)).toString("base64url")}`;

export function unpacked(link: string) {
  return JSON.parse(inflateRawSync(Buffer.from(link.split("#1=")[1], "base64url")).toString());
}

export const pieces = (page: Page, type: string) =>
  page.getByRole("gridcell", { name: new RegExp(`, ${type}$`) });

/** `names` are the cells of all pieces of that type, in the order of the alphabet. */
export async function expectPieces(page: Page, type: string, names: string) {
  const cells = async () => (await pieces(page, type).allTextContents()).sort().join(" ");
  await expect.poll(cells).toBe(names);
}

/** Opens the step of the lesson that has this title. */
export async function lesson(page: Page, title: string) {
  await press(page, "Lesson");
  const steps = page.getByLabel("Step of the lesson");
  const step = await steps.getByRole("option", { name: `: ${title}` }).getAttribute("value");
  await steps.selectOption(step);
}

export const earlierWork = (page: Page) => page.locator("optgroup[label^=Your] option");

/** Opens the latest earlier work whose name has these words. */
export async function pickEarlier(page: Page, words: string | RegExp) {
  const entry = earlierWork(page).filter({ hasText: words }).first();
  await pick(page, (await entry.getAttribute("value"))!);
}

export async function dropFile(page: Page, text: string, name?: string) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mine.txt"));
    return transfer;
  }, text);
  await editor(page, name).dispatchEvent("drop", { dataTransfer });
}

/**
 * Keeps the page's questions of one kind from its workers, as if they took very long.
 * `held` gives those questions, and `release` lets them and all later ones through.
 */
export async function holdBack(page: Page, ask: string) {
  const gate = await page.evaluateHandle((ask) => {
    const post = Worker.prototype.postMessage;
    const waiting: { worker: Worker; request: { seconds?: number } }[] = [];
    Worker.prototype.postMessage = function (request) {
      if (request.ask === ask) waiting.push({ worker: this, request });
      else post.call(this, request);
    };
    return {
      held: () => waiting.map(({ request }) => request),
      release() {
        Worker.prototype.postMessage = post;
        for (const { worker, request } of waiting) worker.postMessage(request);
      },
    };
  }, ask);
  return {
    held: () => gate.evaluate((gate) => gate.held()),
    release: () => gate.evaluate((gate) => gate.release()),
  };
}

/** For the tests of a file or a group in which the width plays no part. */
export function atOneWidth() {
  test.skip(({ hasTouch }) => hasTouch);
}
