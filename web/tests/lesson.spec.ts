// The lesson, as a student meets it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { stepsOf } from "../src/lesson/steps.ts";
import { editor, lesson, press, report, test, verdict, write } from "./site.ts";
import { root } from "./support.ts";

const STEPS = stepsOf(readFileSync(join(root, "docs/lesson.md"), "utf8"));
const fileOf = (name: string) => readFileSync(join(root, "examples/lesson", name), "utf8");
const ilp = (page: Page) => editor(page, "Your ILP");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Presses Tab until `target` has the focus, and fails if that takes more than so many presses. */
async function tabTo(target: Locator, most: number, key = "Tab") {
  for (let presses = 0; presses < most; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await target.page().keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

/** Types key by key. The editor indents a new line as the one before, so that is taken back first. */
async function type(page: Page, text: string) {
  let indent = 0;
  for (const line of text.trimEnd().split("\n")) {
    if (indent > 0) await page.keyboard.press("Shift+Home");
    await page.keyboard.type(line);
    await page.keyboard.press("Enter");
    indent = line.search(/\S/);
  }
}

test("a new visitor does every task by keyboard alone", async ({ page }) => {
  test.slow();
  const lastLineOf = (name: string) =>
    /^(block|cycle):.*/ms.exec(fileOf(`answers/${name}.form`))![0];
  const typed: Record<string, string> = {
    "Why cliques beat pairs": lastLineOf("kings"),
    Cuts: lastLineOf("ring"),
  };
  for (const piece of ["Rooks", "Bishops", "Queens", "Kings", "Knights"]) {
    typed[piece] = fileOf(`answers/${piece.toLowerCase()}.form`);
  }
  await tabTo(button(page, "Lesson"), 30);
  await page.keyboard.press("Enter");
  for (const { title } of STEPS.slice(1)) {
    await tabTo(button(page, "Next step →"), 18);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { name: title, exact: true })).toBeFocused();
    if (!typed[title]) continue;
    await tabTo(button(page, "Your turn"), 4);
    await page.keyboard.press("Enter");
    await expect(ilp(page)).toBeFocused();
    await expect(ilp(page)).toBeInViewport();
    await page.keyboard.press("ControlOrMeta+End");
    await type(page, typed[title]);
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(verdict(page)).toContainText("Exact");
    await expect(verdict(page)).toBeInViewport();
    await expect(page.locator(".task")).toContainText("Solved ✓");
    await page.keyboard.press("Escape");
    await expect(button(page, "Your turn")).toBeFocused();
    await expect(page.locator("aside .done")).toBeInViewport();
    delete typed[title];
  }
  expect(typed).toEqual({});
});

test("every button shows what the text quotes, and the reader can go back", async ({ page }) => {
  test.slow();
  await press(page, "Lesson");
  for (const { title, parts } of STEPS) {
    await lesson(page, title);
    const buttons = parts.filter((part) => "words" in part);
    for (const [place, { words, quote }] of buttons.entries()) {
      await test.step(words.join(" "), async () => {
        const pressed = page.locator(".lesson > div:not(.pager) button").nth(place);
        await pressed.click();
        await expect(
          page.locator("main :is(.drawn svg, .picture svg, iframe, .editor)").first(),
        ).toBeVisible();
        if (quote && words[0] === "explain")
          await expect(report(page).locator(".quoted")).toBeInViewport();
        else if (quote) await expect(page.locator("main").getByText(quote).last()).toBeInViewport();
        await expect(page.getByRole("alert")).toHaveCount(0);
        await page.getByRole("button", { name: "Back to the lesson" }).click();
        await expect(pressed).toBeFocused();
        await expect(pressed).toBeInViewport();
      });
    }
  }
});

test("each step loads its model, and keeps its own formulation", async ({ page }) => {
  for (const title of ["Rooks", "Kings"]) {
    await lesson(page, title);
    await expect(page.locator("main h2")).toContainText(title.toLowerCase());
    await press(page, "Your turn");
    await write(page, `# for ${title}`, "Your ILP");
    await press(page, "Mend this attempt");
    await expect(ilp(page)).toContainText("maximize");
  }
  await page.reload();
  await lesson(page, "Why cliques beat pairs");
  await press(page, "Your turn");
  await expect(ilp(page)).toContainText("pair:");
  for (const title of ["Rooks", "Kings"]) {
    await lesson(page, title);
    await press(page, "Your turn");
    await expect(ilp(page)).toHaveText(`# for ${title}`);
  }
});

test("a typical mistake has its evidence on the board, and can be mended", async ({ page }) => {
  await lesson(page, "Queens");
  await press(page, "Mend this attempt");
  await expect(verdict(page)).toContainText("Wrong");
  const evidence = page.getByRole("region", { name: "The evidence" });
  await expect(evidence.locator('path[stroke="#c8231a"]').first()).toBeVisible();
  await write(page, fileOf("attempts/queens.form").replace("n - 3", "n - 1"), "Your ILP");
  await press(page, "Grade it");
  await expect(page.locator("aside .done")).toHaveCount(1);

  await lesson(page, "Rooks");
  await press(page, "Mend this attempt");
  await expect(page.locator(".cm-lintRange-warning").first()).toContainText("rank: ");
});

test("the bound and the fractions follow the student's formulation", async ({ page }) => {
  await lesson(page, "Why cliques beat pairs");
  await press(page, "Your turn");
  const relaxation = page.getByRole("region", { name: "The relaxation" });
  await expect(relaxation).toContainText("Your LP bound is 32. The optimum is 16. The goal is 16.");
  await expect(verdict(page)).toContainText("short of the goal");
  await expect(page.locator("aside .done")).toHaveCount(0);
  const halves = await relaxation.locator("svg").innerHTML();
  await write(page, fileOf("answers/kings.form"), "Your ILP");
  await press(page, "Grade it");
  await expect(relaxation).toContainText("Your LP bound is 16.");
  expect(await relaxation.locator("svg").innerHTML()).not.toBe(halves);
  await expect(page.locator("aside .done")).toHaveCount(1);
});

test("the lesson shows no command before its aside", async ({ page }) => {
  for (const { title } of STEPS.slice(0, -1)) {
    await lesson(page, title);
    await expect(page.locator(".lesson > div").first()).not.toContainText(/\$ |sed |PuLP|--\w/);
  }
});

test("the grade of a task's first text leaves its editor in view", async ({ page }) => {
  for (const title of ["Why cliques beat pairs", "Cuts"]) {
    await lesson(page, title);
    await press(page, "Your turn");
    await expect(verdict(page)).toContainText("Your ILP");
    await expect(ilp(page)).toBeFocused();
    await expect(ilp(page)).toBeInViewport();
  }
});
