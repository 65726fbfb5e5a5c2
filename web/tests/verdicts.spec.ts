// A verdict, an error, a count or a plot is shown only beside the input that it is about.
import { expect, type Page } from "@playwright/test";
import {
  atOneWidth,
  download,
  dropFile,
  editor,
  holdBack,
  lesson,
  packed,
  pick,
  press,
  share,
  test,
  unpacked,
  verdict,
  write,
  writeModel,
} from "./site.ts";
import { bezzel, cell, click } from "./support.ts";

const param = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const task = (page: Page) => page.locator(".task");

const ROOKS = "board: [1, 2]\npieces: [rook]";
const ILP =
  "Maximize\n x_1_1 + x_1_2\nSubject To\n x_1_1 + x_1_2 <= 1\nBinaries\n x_1_1 x_1_2\nEnd";

async function grade(page: Page, program: string) {
  await writeModel(page, ROOKS);
  await press(page, "Grade");
  await write(page, program, "Your ILP");
  await press(page, "Grade it");
}

test("walls follow a param that resizes the board", async ({ page }) => {
  await press(page, "Wall");
  await click(page, "b2 h8");
  const walls = page.getByRole("gridcell", { name: ", wall" });
  await expect(walls).toHaveText(["h8", "b2"]);
  await press(page, "Increase n");
  await expect(cell(page, "i9")).toBeVisible();
  await expect(param(page, "n")).toHaveValue("9");
  await expect(walls).toHaveText(["h8", "b2"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await press(page, "Decrease n", "Decrease n");
  await expect(walls).toHaveText(["b2"]);
  await press(page, "Increase n");
  await expect(walls).toHaveText(["h8", "b2"]);
});

test("an exercise is solved only on its own model", async ({ page }) => {
  await lesson(page, "Exercises");
  await press(page, "Do exercise 1", "Model");
  const text = (await download(page, "Model")).toString();
  await writeModel(page, "board: 1\npieces: [queen]");
  await click(page, "a1");
  await expect(verdict(page)).toContainText("Optimal!");
  await expect(task(page)).not.toContainText("Solved");
  await press(page, "Lesson");
  await expect(page.locator("aside .done")).toHaveCount(0);

  await press(page, "Restore the model", "Clear", "Model");
  await write(page, `${text}# A comment changes nothing.`);
  await click(page, "a2 b4 c6 d1 e3 f5");
  await expect(task(page)).toContainText("Solved ✓");
});

test.describe(() => {
  atOneWidth();

  test("a grade goes when the ILP or its names change", async ({ page }) => {
    await grade(page, ILP);
    for (const change of [
      () => write(page, ILP.replace("<= 1", "<= 2"), "Your ILP"),
      () => editor(page, "Your ILP").clear(),
      () => page.getByLabel("Names").fill("y_{row}_{column}"),
    ]) {
      await expect(verdict(page)).toContainText("Exact");
      await change();
      await expect(verdict(page)).toBeEmpty();
      await expect(page.locator("iframe")).toHaveCount(0);
      await press(page, "Undo");
    }
  });

  test("an error goes when the ILP changes", async ({ page }) => {
    await grade(page, ILP.replace("<= 1", "<= <="));
    await expect(page.getByRole("alert")).toBeVisible();
    await write(page, ILP, "Your ILP");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("a refused edit's error goes when the model changes", async ({ page }) => {
    await writeModel(page, "Board: 3\npieces: [rook]");
    await press(page, "Wall");
    await click(page, "a1");
    await expect(page.getByRole("alert")).toContainText("plain YAML");
    await writeModel(page, "board: 12\npieces: [rook]");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  const results = {
    Board: ".verdict.best",
    Count: ".figure strong, .picture svg",
    Compare: ".plot, table",
    Explain: "iframe",
    Grade: ".verdict, iframe",
  };
  test("no view has a result while the model is unread or unreadable", async ({ page }) => {
    await grade(page, ILP);
    await write(page, "params: {n: 2}\nboard: [1, n]\npieces: [rook]");
    for (const [view, selector] of Object.entries(results)) {
      await test.step(view, async () => {
        const result = page.locator("main").locator(selector);
        await press(page, view);
        await expect(result.first()).toBeVisible();
        const reading = await holdBack(page, "describe");
        await write(page, "board: 3\npieces: [rok]");
        await expect(result).toHaveCount(0);
        await reading.release();
        await expect(page.getByText("The model cannot be read")).toBeVisible();
        await expect(result).toHaveCount(0);
        await press(page, "Undo");
        await expect(result.first()).toBeVisible();
      });
    }
  });

  test("a board has no verdict while it is being checked", async ({ page }) => {
    await press(page, "Try it yourself");
    await click(page, "a1 a2");
    await expect(verdict(page)).toContainText("Not valid");
    const checking = await holdBack(page, "check");
    const place = await page.getByRole("grid").boundingBox();
    await click(page, "a2");
    await expect(verdict(page)).toContainText("Not checked");
    await expect(page.getByRole("list", { name: "Violations" })).toHaveCount(0);
    expect(await page.getByRole("grid").boundingBox()).toEqual(place);
    await checking.release();
    await expect(verdict(page)).toContainText("Valid, with a value of 1");
  });

  test("a param that spoils the model is shown, and can be stepped back", async ({ page }) => {
    await writeModel(page, "params: {n: 2}\nboard: n / 2\npieces: [rook]");
    await expect(verdict(page)).toContainText("optimal");
    await press(page, "Increase n");
    await expect(page.getByText("The model cannot be read")).toBeVisible();
    await expect(param(page, "n")).toHaveValue("3");
    await expect(verdict(page)).not.toContainText("optimal");
    await page.reload();
    await press(page, "Decrease n");
    await expect(verdict(page)).toContainText("1 piece: optimal");
  });

  test("+ and then − keep a param's formula", async ({ page }) => {
    await pick(page, "mixed");
    await press(page, "Increase m");
    await expect(param(page, "m")).toHaveValue("9");
    await press(page, "Decrease m");
    await expect(param(page, "m")).toHaveValue("8");
    await expect(editor(page)).toContainText("{n: 8, m: n}");
    await writeModel(page, `params: {n: 2, m: "max(n, 3) - 1"}\nboard: m\npieces: [rook]`);
    await press(page, "Decrease m");
    await expect(editor(page)).toContainText(`"max(n, 3) - 2"`);
  });

  const placing = (cell: string) => `board: {size: 3, place: {rook: [${cell}]}}\npieces: [rook]`;
  const beginnings: Record<string, (page: Page) => Promise<unknown>> = {
    "by hand": (page) => press(page, "Try it yourself"),
    "from the best board": (page) => click(page, "a3 a3"),
    "from Count": (page) => press(page, "Count", "Play on from this board"),
    "from a link": (page) => page.goto(page.url() + packed({ model: placing("a1"), board: "Ra1" })),
  };
  test("a placed piece follows the text, however the board was begun", async ({ page }) => {
    for (const [name, begin] of Object.entries(beginnings)) {
      await test.step(name, async () => {
        await dropFile(page, placing("a1"));
        await expect(verdict(page)).toContainText("3 pieces: optimal");
        await begin(page);
        await expect(verdict(page)).toContainText(/Valid, with|Optimal!/);
        await write(page, placing("b1"));
        await expect(cell(page, "b1")).toHaveAccessibleName("b1, rook");
        await expect(cell(page, "a1")).toHaveAccessibleName("a1, empty");
      });
    }
  });

  test("an exercise is not solved by a board from Count", async ({ page }) => {
    await lesson(page, "Exercises");
    await press(page, "Do exercise 1", "Count", "Play on from this board");
    await expect(verdict(page)).toContainText("Optimal!");
    await expect(task(page)).not.toContainText("Solved");
    await click(page, "a1 a1");
    await page.reload();
    await expect(verdict(page)).toContainText("Optimal!");
    await expect(page.getByText("bezzel found this board")).toBeVisible();
    await expect(page.locator("aside .done")).toHaveCount(0);
    await press(page, "Clear");
    await click(page, "a2 b4 c6 d1 e3 f5");
    await expect(page.locator("aside .done")).toHaveCount(1);
  });

  test("an exercise is not solved by the board of its link", async ({ page, host }) => {
    await page.goto(host.url + packed({ model: ROOKS, board: "Ra1", task: "Place a rook." }));
    await expect(page.getByText("This board came with the link")).toBeVisible();
    await expect(task(page)).not.toContainText("Solved");
    await click(page, "b1 a1");
    await expect(task(page)).toContainText("Solved ✓");
  });

  test("an exercise's link holds the optimum once that is proved", async ({ page }) => {
    const solving = await holdBack(page, "solve");
    await writeModel(page, "board: 3\npieces: [king]");
    await press(page, "Share");
    await page.getByLabel("As an exercise").check();
    await expect(page.getByText("The optimum is not proved yet")).toBeVisible();
    await solving.release();
    const optimum = async () => unpacked(await page.getByLabel("The link").inputValue()).optimum;
    await expect.poll(optimum).toEqual(["4"]);
    await expect(page.getByText("The optimum is not proved yet")).toHaveCount(0);
  });

  test("13 × 13 peaceable queens are marked by the link's optimum", async ({ page, host }) => {
    const black = "q.q...q.q.q.q";
    const white = ".Q.Q.Q.Q.Q.Q.";
    const lone = "....Q........";
    const ranks = [black, lone, black, lone, black, lone, white, lone, white, lone, black, lone];
    const board = [...ranks, white.replace("Q", ".")].join("\n");
    const model = bezzel("models peaceable-queens").replace("n: 6", "n: 13");
    await holdBack(page, "solve");
    await page.goto(host.url + packed({ model, board, task: "Add one.", optimum: ["24"] }));
    await expect(verdict(page)).toContainText("Not valid");
    await click(page, "b1");
    await expect(task(page)).toContainText("Solved ✓");
    await expect(verdict(page)).toContainText("the link says that none is better");
  });

  test("a link's optimum gives way to a better board, and to a proof", async ({ page, host }) => {
    const solving = await holdBack(page, "solve");
    const model = "board: 3\npieces: [king]";
    await page.goto(host.url + packed({ model, task: "Crowd them.", optimum: ["1"] }));
    await expect(verdict(page)).toContainText("1 below the optimum");
    await click(page, "a1 c1");
    await expect(verdict(page)).toContainText("still being sought");
    await solving.release();
    await click(page, "c1");
    await expect(verdict(page)).toContainText("3 below the optimum, 4");
  });

  test("an exercise with no optimum in its link is solved with no time limit", async ({
    page,
    host,
  }) => {
    const solving = await holdBack(page, "solve");
    await page.goto(host.url + packed({ model: ROOKS, task: "Place a rook." }));
    await expect.poll(solving.held).toHaveLength(1);
    expect((await solving.held())[0].seconds).toBeUndefined();
    await click(page, "a1");
    await press(page, "Stop");
    await solving.release();
    await press(page, "Keep solving");
    await expect(task(page)).toContainText("Solved ✓");
  });

  test("Share warns of a model that cannot be read", async ({ page }) => {
    await write(page, "board: 3\npieces: [rok]");
    await press(page, "Share");
    await expect(page.getByRole("dialog")).toContainText("this link opens on an error");
  });

  test("a model with no valid board is shared as that", async ({ page }) => {
    await writeModel(page, "board: 3\npieces: {queen: 3}");
    await expect(verdict(page)).toContainText("No board is valid");
    const link = await share(page);
    await pick(page, "rooks");
    await expect(verdict(page)).toContainText("optimal");
    await page.goto(link);
    await expect(verdict(page)).toContainText("No board is valid");
    await press(page, "Share");
    await page.getByLabel("As an exercise").check();
    await expect(page.getByRole("dialog")).toContainText("nobody can solve");
  });

  test("in Count, Download and Share give the board on the screen", async ({ page }) => {
    await press(page, "Try it yourself", "Count", "Next →", "Next →");
    await expect(page.getByText("Board 3 of 92")).toBeVisible();
    const picture = await download(page, "SVG");
    const link = await share(page);
    await press(page, "Play on from this board");
    await expect(verdict(page)).toContainText("Optimal!");
    expect(picture.toString()).toBe((await download(page, "SVG")).toString());
    expect(unpacked(link).board).toBe(unpacked(await share(page)).board);
  });

  test("boards past the first page come while the count goes on", async ({ page }) => {
    await holdBack(page, "count");
    await press(page, "Count", ...Array(49).fill("Next →"));
    await expect(page.getByText("Board 50", { exact: true })).toBeVisible();
    const picture = page.locator(".picture svg");
    const fiftieth = await picture.innerHTML();
    const listing = await holdBack(page, "list");
    await press(page, "Next →");
    await expect(page.getByText("Board 51", { exact: true })).toBeVisible();
    await expect(picture).toHaveCount(0);
    await listing.release();
    expect(await picture.innerHTML()).not.toBe(fiftieth);
    await press(page, "Next →");
    await expect(page.getByText("Board 52", { exact: true })).toBeVisible();
  });

  test("one Stop ends both the count and the listing", async ({ page }) => {
    const counting = await holdBack(page, "count");
    const listing = await holdBack(page, "list");
    await press(page, "Count", "Stop");
    await expect(page.getByText("Stopped.")).toBeVisible();
    await expect(page.locator(".spinner")).toHaveCount(0);
    await listing.release();
    await counting.release();
    await press(page, "Try again");
    await expect(page.getByText("Board 1 of 92")).toBeVisible();
  });

  test("a count calls its boards optimal only if it has an optimum", async ({ page }) => {
    await writeModel(page, "board: 3\npieces: {queen: 3}");
    await press(page, "Count");
    await expect(verdict(page)).toHaveText("0 valid boards");
    await writeModel(page, "board: 2\npieces: [rook]");
    await expect(verdict(page)).toHaveText("2 optimal boards with a value of 2");
    await page.getByLabel("All valid boards").check();
    await expect(verdict(page)).toHaveText("7 valid boards");
  });
});
