import { expectNoSeriousFindings } from "./accessible.ts";
import { expect, test } from "./fixtures.ts";
import { expectColour, place } from "./map-colours.ts";

const LAND = [246, 244, 238];
/** The first layer's orange, filled in over the land. */
const FILLED = [239, 202, 180];
const SELECTED = [255, 201, 31];
/** The ends of the ramp for heights. */
const [LOW, HIGH] = [
  [32, 62, 92],
  [252, 247, 232],
];

const collection = (features) =>
  JSON.stringify({ type: "FeatureCollection", features: features.map((rest) => ({ type: "Feature", ...rest })) });

const square = (west, south, side) => ({
  type: "Polygon",
  coordinates: [[0, 1, 1, 0, 0].map((x, i) => [west + side * x, south + side * [0, 0, 1, 1, 0][i]])],
});

const field = (properties) => collection([{ geometry: square(20, 0, 0.1), properties }]);

/** Over the same square as the field: low in the west and the middle, high in the east. */
const HEIGHTS = {
  "heights.asc": `ncols 10\nnrows 10\nxllcorner 20\nyllcorner 0\ncellsize 0.01\n${`${"10.5 ".repeat(7)}${"90.5 ".repeat(3)}\n`.repeat(10)}`,
  "heights.prj":
    'GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]]',
};

const button = (page, name) => page.getByRole("button", { name, exact: true });
const rows = (page) => page.getByRole("list", { name: "Layers" }).getByRole("listitem");
const card = (page) => page.getByRole("dialog", { name: /^Attributes of/ });
const drawn = (page) => page.locator('.map[data-idle="true"]').waitFor();

async function show(page, name) {
  await button(page, `Show ${name} on the map`).click();
  await expect(rows(page).filter({ hasText: name })).toHaveAttribute("data-state", "ready");
  await drawn(page);
}

const blend = (top, bottom, share) => top.map((value, i) => share * value + (1 - share) * bottom[i]);

test.use({ map: true });

test("vector and raster layers are drawn as the layer list says, with no outside request", async ({ app, server }) => {
  const { page } = app;
  const addresses = [];
  page.context().on("request", (request) => addresses.push(request.url()));
  await app.openFolder({ "field.geojson": field({ crop: "rye" }), ...HEIGHTS });
  await expect(page.getByText("Nothing is on the map yet")).toBeVisible();

  await show(page, "field");
  await expectColour(page, FILLED);
  await expectColour(page, LAND, 0.47);
  await show(page, "heights");
  await expectColour(page, LOW);
  await expectColour(page, HIGH, 0.35);

  await button(page, "Reorder heights").press("ArrowDown");
  await expect(rows(page)).toHaveText([/field/, /heights/]);
  await expect(button(page, "Reorder heights")).toBeFocused();
  await expectColour(page, blend([224, 104, 43], LOW, 0.3));
  await button(page, "Reorder heights").dragTo(rows(page).first());
  await expect(rows(page)).toHaveText([/heights/, /field/]);
  await expectColour(page, LOW);

  await page.getByRole("slider", { name: "Opacity of heights" }).fill("50");
  await expectColour(page, blend(LOW, FILLED, 0.5));
  await button(page, "Hide heights").click();
  await expectColour(page, FILLED);

  await button(page, "Zoom in").click();
  await expectColour(page, FILLED, 0.47);
  await button(page, "Zoom to field").click();
  await expectColour(page, LAND, 0.47);

  const remove = async (name) => {
    await button(page, `More for the layer ${name}`).click();
    await page.getByRole("menuitem", { name: "Remove from the map" }).click();
  };
  await remove("field");
  await expectColour(page, LAND);
  const tileWorkers = () => page.workers().filter((worker) => worker.url().includes("/tiles-")).length;
  // The layers' worker ends with the last of them, and that of the offline world stays.
  expect(tileWorkers()).toBe(2);
  await remove("heights");
  await expect.poll(tileWorkers).toBe(1);
  expect(new Set(addresses.map((address) => new URL(address).origin))).toEqual(new Set([new URL(server.url).origin]));
});

test("a click or Enter shows attributes as plain text", async ({ app }) => {
  const { page } = app;
  await app.openFolder({ "field.geojson": field({ "<b>note": "<img src=x>", sown: 1987, owner: null }), ...HEIGHTS });
  await show(page, "field");
  const { x, y } = await place(page, 0.3);
  await page.mouse.click(x, y);
  await expect(card(page).locator("dt")).toHaveText(["<b>note", "sown", "owner"]);
  await expect(card(page).locator("dd")).toHaveText(["<img src=x>", "1987", "empty"]);
  await expect(card(page).locator("img, b")).toHaveCount(0);
  await expectColour(page, blend(SELECTED, FILLED, 0.5));

  for (const theme of ["dark", "light"]) {
    await button(page, `Use the ${theme} theme`).click();
    await expectNoSeriousFindings(page, ".map, .layer-list");
  }
  await button(page, "Close attributes").click();
  await button(page, "Clear the selection").click();
  await expectColour(page, FILLED);

  await show(page, "heights");
  const map = page.getByRole("region", { name: /^Map\./ });
  await map.press("Enter");
  await expect(card(page).locator("dd")).toHaveText(["10.5"]);
  await page.keyboard.press("Escape");
  await expect(card(page)).toBeHidden();
  await expect(map).toBeFocused();
});

test("a layer too crowded for shapes is drawn, and can be clicked", async ({ app }) => {
  const { page } = app;
  const plots = Array.from(
    { length: 301 ** 2 },
    (_, n) => `${20 + (n % 301) / 3000},${Math.floor(n / 301) / 3000},${n}`,
  );
  await app.openFolder({ "plots.csv": `longitude,latitude,plot\n${plots.join("\n")}` });
  await show(page, "plots");
  await expectColour(page, [224, 104, 43]);
  await expectColour(page, LAND, 0.47);
  await page.getByRole("region", { name: /^Map\./ }).press("Enter");
  await expect(card(page).locator("dd").last()).toHaveText(String(150 * 301 + 150));
  // Its shadow falls where the colour is read.
  await button(page, "Close attributes").click();
  await app.say("select all the plots");
  await expect(page.locator(".map")).toHaveAttribute("data-selected", String(301 ** 2));
  await expectColour(page, SELECTED);
});

test("a layer follows its file", async ({ app }) => {
  const { page } = app;
  const rewrite = async (content) => {
    await app.write("field.geojson", content);
    await page.evaluate(() => dispatchEvent(new Event("focus")));
  };
  await app.openFolder({ "field.geojson": field({}) });
  await show(page, "field");
  await expectColour(page, FILLED);

  await rewrite("{ cut short");
  await expect(rows(page).getByRole("alert")).toContainText("gone or cannot be read");
  await expectColour(page, LAND);

  await rewrite(collection([{ geometry: square(20.06, 0.03, 0.04), properties: {} }]));
  await expectColour(page, FILLED, 0.25);
  await expectColour(page, LAND);
});

test("without WebGL the map says so and the app goes on", async ({ app }) => {
  const { page } = app;
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await expect(page.getByText("The map needs WebGL")).toBeVisible();
  await app.openFolder({ "field.geojson": field({}) });
  await button(page, "Show field on the map").click();
  await expect(rows(page)).toHaveText([/field.*1 polygon/]);
});
