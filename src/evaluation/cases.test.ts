import { expect, test } from "vitest";
import { messageOf } from "../engine/failure.ts";
import { bare, loadCases } from "./cases.ts";
import { catalogOf, expectedPlans, faultsOf } from "./setting.ts";

// CASES=part checks only the files with that in their paths.
const cases = loadCases(process.env.CASES);

test("no two cases share an id or a wording", () => {
  const repeats = (keys: string[]) =>
    keys.flatMap((key, index) =>
      keys.indexOf(key) < index ? `${cases[index]!.id} repeats ${cases[keys.indexOf(key)]!.id}` : [],
    );
  expect(cases.length).toBeGreaterThan(0);
  expect(repeats(cases.map(({ id }) => id))).toEqual([]);
  // Signs such as > and < are all that some pairs differ by.
  expect(repeats(cases.map(({ say }) => bare(say) + say.replaceAll(/[^<>=!-]/g, "")))).toEqual([]);
});

test("every expected plan passes the check, on its folder's real files", { timeout: 600_000 }, async () => {
  const faults: string[] = [];
  for (const item of cases) {
    try {
      const catalog = await catalogOf(item);
      for (const [index, steps] of expectedPlans(item, catalog).entries())
        faults.push(...faultsOf(steps, catalog).map((fault) => `${item.id}, plan ${index + 1}: ${fault}`));
    } catch (error) {
      faults.push(`${item.id}: ${messageOf(error)}`);
    }
  }
  expect(faults.join("\n")).toBe("");
});
