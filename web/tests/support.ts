import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export const root = resolve(import.meta.dirname, "../..");
export const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const program = resolve(target, "release/bezzel");

/** What the native program prints. */
export function bezzel(line: string, input = ""): string {
  return execFileSync(program, line.split(" "), { input, maxBuffer: 1 << 28 }).toString();
}

export function cell(page: Page, name: string) {
  return page.getByRole("gridcell", { name: new RegExp(`^${name.replace(/[[\]]/g, "\\$&")},`) });
}

export async function click(page: Page, names: string) {
  for (const name of names.split(" ")) await cell(page, name).click();
}

/** The names of the cells that have a class, in the order of the alphabet. */
export async function marked(page: Page, name: string): Promise<string> {
  return (await page.locator(`polygon.${name}`).allTextContents()).sort().join(" ");
}

/** The documents in frames are checked by themselves. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).exclude("iframe").analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])).toEqual(
    [],
  );
}

export async function expectNoSideScroll(page: Page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()!.width);
}
