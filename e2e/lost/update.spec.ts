// What pwa.spec.ts shows of an update with a stand-in for the app, this shows with the app itself and a user's things.
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { test } from "@playwright/test";
import { serve } from "../../src/cli/serve.ts";
import { onnxFile } from "../../src/testing/onnx.ts";
import { launchProfile } from "../app.ts";
import { DIST } from "../browser.ts";
import { chooseFolder, closePlanner, openPlanner, plannerChip } from "../models/planner-dialog.ts";
import { expect, FILES } from "./fixtures.ts";
import { Tab } from "./tab.ts";

/** The built app, with `mark` in the names of all its scripts and of DuckDB. */
function publish(root, mark) {
  rmSync(root, { recursive: true, force: true });
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".gz"))
    .map((entry) => relative(DIST, join(entry.parentPath, entry.name)));
  const names = new Set(
    files.filter((path) => /^assets.*\.js$|duckdb.*\.wasm$/.test(path)).map((path) => basename(path)),
  );
  const renamed = (text) =>
    text.replaceAll(/(?<![\w.-])[\w.-]+\.(js|wasm)\b/g, (name) =>
      names.has(name) ? name.replace(/\.\w+$/, `${mark}$&`) : name,
    );
  for (const path of files) {
    const [from, to] = [join(DIST, path), join(root, renamed(path))];
    mkdirSync(dirname(to), { recursive: true });
    if (!/\.(js|html)$/.test(path)) symlinkSync(from, to);
    else
      writeFileSync(
        to,
        renamed(readFileSync(from, "utf8")).replaceAll(/(?<="revision":")(?=\w+","url":"index)/g, mark),
      );
  }
}

// oxlint-disable-next-line no-empty-pattern
test("an older tab works on after an update, and projects, recipes and models survive it @slow", async ({}, info) => {
  const root = info.outputPath("host");
  publish(root, "_first");
  const server = await serve({ root, port: 0 });
  const context = await launchProfile({ map: false });
  const release = ({ page }) => page.locator("script[src]").first().getAttribute("src");
  const old = await Tab.open(context, server.url);
  await old.openFolder(FILES);
  await old.run("buffer wells by 5 m, save as rings.gpkg");
  await old.say("save that as a recipe called circles");

  const [chooser] = await Promise.all([old.page.waitForEvent("filechooser"), old.button("Add a model").click()]);
  const net = onnxFile({
    inputs: { images: [1, 3, 64, 64] },
    outputs: { output0: [1, 6, 84] },
    metadata: { task: "detect", names: "{0: 'oak', 1: 'ash'}" },
  });
  await chooser.setFiles({ name: "woods.onnx", mimeType: "application/octet-stream", buffer: Buffer.from(net) });
  await old.button("Save").click();
  mkdirSync(info.outputPath("chat"));
  writeFileSync(info.outputPath("chat/small.gguf"), "GGUF".padEnd(1e5));
  const dialog = await openPlanner(old.page);
  await chooseFolder(dialog, info.outputPath("chat"));
  await expect(dialog).toContainText("small on the CPU is ready");
  await closePlanner(dialog);
  const models = async (tab) => [await tab.list("image-models"), await tab.list("chat-models")].flat();
  const kept = await models(old);
  expect(kept).toHaveLength(2);
  await expect(old.page.getByText("Ready offline")).toBeVisible();
  await expect.poll(() => old.savedProject()).toContain("called circles");

  publish(root, "_second");
  const fresh = await Tab.open(context, server.url);
  await fresh.page.evaluate(async () => (await (await navigator.serviceWorker.ready).update()).scope);
  await expect(fresh.button("Update Mapsay")).toBeVisible();
  await server.close();
  const session = await context.newCDPSession(fresh.page);
  await session.send("ServiceWorker.enable");
  await fresh.button("Update Mapsay").click();
  // Chromium can take five minutes to end the older service worker, so the test does it.
  await expect(async () => {
    await expect(fresh.page.locator('script[src*="_second"]'))
      .toBeAttached({ timeout: 3000 })
      .catch(async (error) => {
        await session.send("ServiceWorker.stopAllWorkers");
        throw error;
      });
  }).toPass({ timeout: 60_000 });
  await expect(fresh.page.getByText("Ready offline")).toBeVisible();
  expect([await release(old), await release(fresh)].join()).toMatch(/_first.*_second/);

  // It has loaded neither DuckDB, nor the writer of spreadsheets, nor the table and its worker.
  await old.run("keep the wells where depth is over 5, save as deep.xlsx");
  await expect(old.lastTurn).toContainText(/2 (points|rows)/);
  await old.button("More for the dataset paths").click();
  await old.page.getByRole("menuitem", { name: "Open table" }).click();
  await expect(old.page.getByRole("gridcell", { name: "foot" })).toBeVisible();

  // The last change before the click is kept too.
  await old.say("pwd");
  await Promise.all([old.page.waitForEvent("load"), old.button("Update Mapsay").click()]);
  expect(await release(old)).toContain("_second");
  await expect(old.page.locator(".earlier .request").last()).toHaveText("pwd");
  await expect(old.page.getByRole("list", { name: "Layers" })).toContainText("rings");
  await expect(old.page.getByRole("list", { name: "Models" })).toContainText("Detects oak and ash");
  await expect(plannerChip(old.page)).toContainText("small");
  expect(await models(old)).toEqual(kept);
  await old.run("run the circles recipe on paths.geojson");
  await expect(old.lastTurn).toContainText("1 polygon");
  await context.close();
});
