import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { pretendGpu, test, WEBLLM_LAYOUT } from "./fixtures.ts";
import { chooseFolder, connectServer, fetchFromLink, finishSetUp, openPlanner, plannerChip } from "./planner-dialog.ts";

const keptBytes = (page) =>
  page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("chat-models", { create: true });
    const sizes = {};
    for await (const [name, handle] of folder.entries()) sizes[name] = (await handle.getFile()).size;
    return Object.fromEntries(Object.entries(sizes).filter(([, size]) => size));
  });

test("a slow CPU is told so and pointed to a server, and a software GPU does not count", async ({ page, server }) => {
  await pretendGpu(page, { software: true });
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
  await page.goto(server.url);
  await expect(plannerChip(page)).toHaveText("Built-in planner");
  const dialog = await openPlanner(page);
  await expect(dialog.getByRole("radio", { name: /Qwen3 0.6B.*Recommended.*CPU · 639 MB.*estimate/ })).toBeChecked();
  await expect(dialog).toContainText("over 30 s");
  await dialog.getByRole("button", { name: "Use a local server" }).click();
  await expect(dialog).toContainText("Sent to localhost:11434, on this machine");
  await dialog.getByLabel("Address").fill("https://models.example/v1");
  await expect(dialog).toContainText("Sent off this machine, to models.example");
});

test.describe(() => {
  // Playwright can answer in place of the model hosts only when no service worker is in between.
  test.use({ serviceWorkers: "block" });

  test("a GPU without half floats downloads the f32 build into WebLLM's caches", async ({ page, context, server }) => {
    await pretendGpu(page, { halfFloats: false });
    await context.route(/^https:/, (route) =>
      route.fulfill({
        body: WEBLLM_LAYOUT[route.request().url().split("/").at(-1)] ?? "library",
        headers: { "access-control-allow-origin": "*" },
      }),
    );
    await page.goto(server.url);
    const dialog = await openPlanner(page);
    await expect(dialog.getByRole("radio", { name: /Qwen3 1.7B.*Recommended.*GPU · 1.0 GB/ })).toBeChecked();
    await dialog.getByRole("button", { name: "Download Qwen3 1.7B" }).click();
    await expect(dialog.getByRole("status")).toHaveText("Qwen3 1.7B on the GPU is ready.");

    const cached = (name) => page.evaluate(async (n) => (await (await caches.open(n)).keys()).map((r) => r.url), name);
    const weights = "https://huggingface.co/mlc-ai/Qwen3-1.7B-q4f32_1-MLC/resolve/main/";
    expect(await cached("webllm/config")).toEqual([`${weights}mlc-chat-config.json`]);
    expect(await cached("webllm/wasm")).toEqual([expect.stringMatching(/Qwen3-1.7B-q4f32_1_cs1k-webgpu.wasm$/)]);
    expect(await cached("webllm/model")).toEqual(
      ["tensor-cache.json", "tokenizer.json", "params_shard_0.bin"].map((name) => weights + name),
    );
  });
});

test("a download shows its progress, and cancelling keeps nothing", async ({ page, server, host }) => {
  let closed = false;
  const stalled = await host((_request, response) => {
    response.on("close", () => (closed = true));
    response.writeHead(200, { "content-length": 50e6 }).write(Buffer.alloc(5e6, "GGUF"));
  });
  await page.goto(server.url);
  const dialog = await openPlanner(page);
  await fetchFromLink(dialog, `${stalled.url}/big.gguf`);
  await expect(dialog).toContainText(/[45] MB of 50 MB/);
  await expect(dialog.getByRole("button", { name: "Cancel" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("progressbar")).toBeHidden();
  await expect.poll(() => closed).toBe(true);
  await expect.poll(() => keptBytes(page)).toEqual({});
  await expect(plannerChip(page)).toHaveText("Built-in planner");
});

test("a download that is missing, breaks off or is no model says what to do", async ({ page, server, host }) => {
  const remote = await host((request, response) => {
    if (request.url === "/page.gguf") response.end("<html>");
    else if (request.url === "/cut.gguf") {
      response.writeHead(200, { "content-length": 1e6 }).write("GGUF", () => response.destroy());
    } else response.writeHead(404).end();
  });
  await page.goto(server.url);
  for (const [file, message] of [
    ["gone.gguf", "answered 404. Check the address"],
    ["cut.gguf", "The download failed. Check the connection"],
    ["page.gguf", "page.gguf is not a GGUF model"],
  ]) {
    const dialog = await openPlanner(page);
    await fetchFromLink(dialog, `${remote.url}/${file}`);
    await expect(dialog.getByRole("alert")).toContainText(message);
    await page.keyboard.press("Escape");
  }
  expect(await keptBytes(page)).toEqual({});
});

test("a model from a folder is kept between visits", async ({ page, server, folderOf }) => {
  await page.goto(server.url);
  let dialog = await openPlanner(page);
  await chooseFolder(dialog, await folderOf("notes", { "read-me.txt": "no model" }));
  await expect(dialog.getByRole("alert")).toContainText("That folder holds no model");
  await chooseFolder(dialog, await folderOf("for-gpu", WEBLLM_LAYOUT));
  await expect(dialog.getByRole("alert")).toContainText("for-gpu needs a GPU");

  const parts = { "split-00001-of-00002.gguf": "GGUF one", "split-00002-of-00002.gguf": "GGUF two!" };
  await chooseFolder(dialog, await folderOf("models", { ...parts, "other.gguf": "GGUF" }));
  await dialog.getByRole("button", { name: "split" }).click();
  await finishSetUp(dialog);
  expect(await keptBytes(page)).toEqual({ "split-00001-of-00002.gguf": 8, "split-00002-of-00002.gguf": 9 });

  await page.reload();
  await expect(plannerChip(page)).toHaveText("split on the CPU");
  dialog = await openPlanner(page);
  await dialog.getByRole("radio", { name: "Built in" }).check();
  await dialog.getByRole("button", { name: "Use the built-in planner alone" }).click();
  await expect(plannerChip(page)).toHaveText("Built-in planner");
  await dialog.getByRole("radio", { name: "In this browser" }).check();
  await expect(dialog.getByRole("radio", { name: /split.*kept for offline use/ })).toBeVisible();
});

test("a server's key and model name are checked at set-up", async ({ page, server, host }) => {
  const remote = await host((request, response) => {
    response.writeHead(request.headers.authorization === "Bearer right" ? 200 : 401, {
      "content-type": "application/json",
    });
    response.end(JSON.stringify({ data: [{ id: "small" }, { id: "large" }] }));
  });
  await page.goto(server.url);
  const dialog = await openPlanner(page);
  await connectServer(dialog, remote.url, "small", "wrong");
  await expect(dialog.getByRole("alert")).toContainText("check the key");
  await connectServer(dialog, remote.url, "tiny", "right");
  await expect(dialog.getByRole("alert")).toContainText("such as small, large");
  await connectServer(dialog, remote.url, "small", "right");
  await expect(dialog.getByRole("status")).toContainText("small at 127.0.0.1");
  await expect(dialog.getByLabel("Key (optional)")).toHaveValue("");
  await expect(dialog.getByLabel("Address")).toHaveValue(`${remote.url}/v1`);
});

for (const colorScheme of ["light", "dark"]) {
  test(`set-up works by keyboard and has no serious axe findings in ${colorScheme}`, async ({ page, server }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto(server.url);
    await plannerChip(page).press("Enter");
    await expect(page.getByText("Recommended")).toBeVisible();
    await page.keyboard.press("Tab");
    for (const name of ["In this browser", "On a server", "Built in"]) {
      await expect(page.getByRole("radio", { name })).toBeFocused();
      const { violations } = await new AxeBuilder({ page }).include("dialog[open]").analyze();
      expect(violations.filter(({ impact }) => ["serious", "critical"].includes(impact))).toEqual([]);
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("Escape");
    await expect(plannerChip(page)).toBeFocused();
  });
}
