// The lesson's models in a browser, beside the native program on one thread. `scripts/web bench` runs it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test, verdict } from "./site.ts";
import { bezzel, root } from "./support.ts";

const REPEATS = 5;
const folder = join(root, "examples/lesson");
const median = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1];

/** The milliseconds from opening the model's file to the verdict that it is solved. */
function timeInPage(text: string) {
  const input = document.querySelector<HTMLInputElement>("aside input[type=file]")!;
  const transfer = new DataTransfer();
  transfer.items.add(new File([text.replace(/^title: .*/m, "title: Timed")], "model.yaml"));
  input.files = transfer.files;
  const start = performance.now();
  input.dispatchEvent(new Event("change"));
  return new Promise<number>((resolve) => {
    const isSolved = () =>
      document.querySelector("main h2")!.textContent === "Timed" &&
      document.querySelector(".verdict.best");
    const options = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => isSolved() && resolve(performance.now() - start)).observe(
      document.body,
      options,
    );
  });
}

test("the lesson's models", async ({ page }) => {
  test.setTimeout(0);
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => name.endsWith(".yaml") && !name.startsWith("pawns"),
  );
  const lines = [
    "| model | native, ms | browser, ms | share of 3 × native + 100 ms |",
    "|---|--:|--:|--:|",
  ];
  for (const name of names.sort()) {
    const text = readFileSync(join(folder, name), "utf8");
    const [natives, browsers]: number[][] = [[], []];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      natives.push(1000 * JSON.parse(bezzel("solve - --threads 1 --format json", text)).seconds);
      // Each time is that of a page which has just been loaded, and has solved only a tiny model.
      await page.addInitScript(() =>
        sessionStorage.setItem("bezzel-playground-1", '{"text": "{board: 2, pieces: [rook]}"}'),
      );
      await page.reload();
      await expect(verdict(page)).toContainText("2 pieces: optimal");
      browsers.push(await page.evaluate(timeInPage, text));
    }
    const [native, browser] = [median(natives), median(browsers)];
    lines.push(
      `| ${name} | ${native.toFixed(1)} | ${browser.toFixed(0)} | ${(browser / (3 * native + 100)).toFixed(2)} |`,
    );
  }
  console.log(lines.join("\n"));
});
