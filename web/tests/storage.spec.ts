// Work outlasts other tabs, a library that fails to load, full storage and a new version of the site.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import {
  atOneWidth,
  dropFile,
  earlierWork,
  editor,
  expectPieces,
  holdBack,
  lesson,
  packed,
  pick,
  pickEarlier,
  press,
  test,
  verdict,
  write,
} from "./site.ts";
import { click, root } from "./support.ts";

atOneWidth();

async function newTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expect(tab.locator("main h2")).toBeVisible();
  return tab;
}

/** A page stores all that it has when it is left. */
async function leave(tab: Page) {
  await tab.goto("about:blank");
  await tab.close();
}

test("a click in an older tab overwrites nothing of another's", async ({ page }) => {
  const other = await newTab(page);
  await lesson(other, "Exercises");
  await press(other, "Do exercise 1");
  await click(other, "a2 b4 c6 d1 e3 f5");
  await expect(other.locator("aside .done")).toHaveCount(1);
  await press(other, "Leave", "Model", "Grade");
  await write(other, "title: Theirs\nboard: 3\npieces: [king]");
  await write(other, "their ILP", "Your ILP");
  await leave(other);

  // After a look around, a new tab still goes on from the last work.
  await press(page, "Count", "Board");
  await page.reload();
  const next = await newTab(page);
  await expect(editor(next, "Your ILP")).toHaveText("their ILP");
  await leave(next);

  await press(page, "Try it yourself");
  await click(page, "a1");
  await page.reload();
  const last = await newTab(page);
  await expectPieces(last, "queen", "a1");
  await pickEarlier(last, /^Theirs.*ILP/);
  await press(last, "Grade");
  await expect(editor(last, "Your ILP")).toHaveText("their ILP");
  await lesson(last, "Exercises");
  await expect(last.locator("aside .done")).toHaveCount(1);
});

test("two tabs that go on from the same work each keep their own", async ({ page }) => {
  await press(page, "Try it yourself");
  await click(page, "a1");
  await page.reload();
  const other = await newTab(page);
  await click(other, "b3 c5");
  await click(page, "h2");
  await leave(other);
  await pickEarlier(page, "3 pieces");
  await expectPieces(page, "queen", "a1 b3 c5");
  await pickEarlier(page, "2 pieces");
  await expectPieces(page, "queen", "a1 h2");
});

test("Back to the site finds the work", async ({ page }) => {
  await press(page, "Try it yourself");
  await click(page, "a1");
  await page.goto("about:blank");
  await page.goBack();
  await expectPieces(page, "queen", "a1");
  await press(page, "Undo");
  await expectPieces(page, "queen", "");
});

test.describe("with no copy for use offline", () => {
  test.use({ serviceWorkers: "block" });

  for (const remedy of ["Try again", "a reload"]) {
    test(`a link's board outlasts a library that fails to load, with ${remedy}`, async ({
      page,
      host,
    }) => {
      await page.goto("about:blank");
      await page.route("**/*.wasm", (route) => route.abort());
      await page.goto(host.url + packed({ model: "board: 3\npieces: [king]", board: "Ka1 Kc3" }));
      await expect(editor(page)).toContainText("[king]");
      await expect(page.getByRole("alert").last()).toContainText("could not be loaded");
      await page.unrouteAll();
      if (remedy === "Try again") await press(page, remedy);
      else await page.reload();
      await expectPieces(page, "king", "a1 c3");
      await pick(page, "rooks");
      await expect(verdict(page)).toContainText("8 pieces: optimal");
    });
  }
});

test("a link's board that cannot be read is not judged as an empty one", async ({ page, host }) => {
  await page.goto(host.url + packed({ model: "board: 3\npieces: [king]", board: "Qa1" }));
  await expect(page.getByRole("alert")).toContainText("Q");
  await expect(verdict(page)).toContainText("Not checked");
  await write(page, "board: 3\npieces: [queen]");
  await expectPieces(page, "queen", "a1");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("what a search has found outlasts a look at another size", async ({ page }) => {
  await press(page, "Decrease n");
  await expect(verdict(page)).toContainText("7 pieces: optimal");
  await holdBack(page, "solve");
  await press(page, "Increase n");
  await expect(verdict(page)).toContainText("8 pieces: optimal");
});

test("with full storage the page warns, keeps what it can, and makes room if asked", async ({
  page,
}) => {
  const long = (title: string, piece: string, size: number) =>
    `title: ${title}\nboard: 2\npieces: [${piece}]\n${"# A comment.\n".repeat(size)}`;
  await dropFile(page, long("First", "king", 20_000));
  await expect(page.getByRole("heading", { name: "First" })).toBeVisible();
  await pick(page, "rooks");
  await expect(earlierWork(page)).toHaveCount(1);
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`another site's ${size}`, "x".repeat(size));
      } catch {
        // The next is half as large.
      }
    }
  });
  const warning = page.getByText("does not store your work");
  await write(page, long("Second", "bishop", 500));
  await pick(page, "kings");
  await expect(warning).toBeVisible();
  await page.reload();
  await expect(earlierWork(page)).toHaveText([/^Second/, /^First/]);
  await pickEarlier(page, "Second");
  await expect(editor(page)).toContainText("[bishop]");

  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Make room");
  await expect(warning).toHaveCount(0);
  await expect(editor(await newTab(page))).toContainText("[bishop]");
});

test("with no storage, Undo works and a link stays in the address bar", async ({ page, host }) => {
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  });
  await page.goto("about:blank");
  await page.goto(host.url + packed({ model: "board: 3\npieces: [king]", board: "Ka1" }));
  await expect(page.getByText("does not store your work")).toBeVisible();
  await page.reload();
  await expectPieces(page, "king", "a1");
  await press(page, "Clear", "Undo");
  await expectPieces(page, "king", "a1");
});

test.describe("work in the first stored format", () => {
  /** Version 0.2 of the site wrote it. */
  const stored = readFileSync(join(root, "web/tests/stored-v1.json"), "utf8");

  /** Loads the site again, with nothing stored but this. */
  async function reloadWith(page: Page, area: "localStorage" | "sessionStorage", record: string) {
    const plant = ({
      area,
      record,
    }: {
      area: "localStorage" | "sessionStorage";
      record: string;
    }) => {
      if (window !== top || sessionStorage.getItem("planted")) return;
      localStorage.clear();
      sessionStorage.clear();
      sessionStorage.setItem("planted", "yes");
      window[area].setItem("bezzel-playground-1", record);
    };
    await page.addInitScript(plant, { area, record });
    await page.reload();
  }

  for (const area of ["localStorage", "sessionStorage"] as const) {
    test(`opens whole from ${area}`, async ({ page }) => {
      await reloadWith(page, area, stored);
      await expect(editor(page, "Your ILP")).toHaveText("Maximize half done");
      await expect(page.getByLabel("Names")).toHaveValue("y_{row}_{column}");
      await expect(page.locator("aside .done")).toHaveCount(1);
      await press(page, "Board");
      await expect(page.getByLabel("Shade attacked cells")).toBeChecked();
      await expectPieces(page, "rook", "a1 c3");
      await page.reload();

      const tab = await newTab(page);
      await press(tab, "Model");
      await write(tab, "board: {size: 4, place: {rook: [b2]}}\npieces: [rook]");
      await expectPieces(tab, "rook", "b2 c3");
      await lesson(tab, "Exercises");
      await expect(tab.locator("aside .done")).toHaveCount(1);
      await press(tab, "Do exercise 2");
      await expectPieces(tab, "bishop", "a1 b1");
      await pickEarlier(tab, "As many queens");
      await expect(tab.locator(".task")).toContainText("Solved ✓");
    });
  }

  test("has its optimum proved again", async ({ page }) => {
    const record = JSON.parse(stored);
    const { solution } = record.solved;
    solution.best = { pieces: solution.best.pieces.slice(0, 1), values: ["1"] };
    solution.bound = 1;
    await reloadWith(page, "localStorage", JSON.stringify({ ...record, own: null, view: "Board" }));
    await expect(verdict(page)).toContainText("4 pieces: optimal");
  });
});
