import { AxeBuilder } from "@axe-core/playwright";
import { metric, point } from "../src/testing/make-data.ts";
import { expect, test } from "./fixtures.ts";

const OWNERS = ["=1+1", "<b>Bo</b>", "<b>Bo</b>", null];
const wells = Array.from({ length: 80 }, (_, index) => [
  point(100 * index, 0),
  { depth: 100 * index, owner: OWNERS[index % 4] },
]);

test("questions are answered with their looks, a table and a chart, which can be saved", async ({ app }) => {
  const { page, lastTurn } = app;
  const button = (name) => page.getByRole("button", { name, exact: true });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.openFolder({ "wells.geojson": metric(...wells), "gates.geojson": metric(point(0, 0)) });

  await button("More for the dataset wells").press("Enter");
  await expect(page.getByRole("menuitem", { name: "Ask about this layer" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.box).toBeFocused();
  await button("What is the count for each owner?").click();
  await expect(lastTurn.locator("tbody tr")).toHaveCount(3, { timeout: 60_000 });
  const lines = (await lastTurn.locator("tbody").innerText()).trim().split("\n");
  expect(lines.toSorted()).toEqual(["<b>Bo</b>\t40", "=1+1\t20", "no value\t20"]);
  await expect(lastTurn.getByRole("img", { name: /Bar chart/ }).locator("rect")).toHaveCount(3);
  await button("Save as CSV").click();
  await lastTurn.getByRole("button", { name: /^Download/ }).waitFor();
  expect(String(await app.read((await app.outputs())[0]))).toContain(`"'=1+1",20`);
  await button("Stop asking about wells").click();

  await app.say("which wells have a depth over 1950?");
  await expect(lastTurn).toContainText("50 of 60 rows");
  await lastTurn.getByText(/Looked at the data/).click();
  await expect(lastTurn.locator(".looks li").last()).toContainText(/Layer\s*wells.geojson\s*Filter\s*where depth/);
  await button("Save all 60 as CSV").click();
  await app.accept();
  expect(
    String(await app.read((await app.outputs())[0]))
      .trim()
      .split("\n"),
  ).toHaveLength(61);

  await app.say("show only the wells where depth is under 1200");
  await expect(page.getByRole("list", { name: "Layers" })).toContainText("12 of 80 points");
  await app.say("select the wells where depth is under 300");
  await button("More for the layer wells").click();
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  await page.keyboard.press("Escape");
  await button("Clear the filter on wells").click();
  await expect(page.getByRole("list", { name: "Layers" })).not.toContainText("12 of");
  await button("Save as a layer").click();
  await app.accept();
  await expect(lastTurn.locator(".output")).toContainText("3 points");
});
