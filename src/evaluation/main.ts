import { untrainedOps } from "../assistant/small-model/manifest.ts";
import { messageOf } from "../engine/failure.ts";
import { storedManifest } from "../testing/node-guesser.ts";
import { loadCases } from "./cases.ts";
import { judge, type Judged } from "./judge.ts";
import { optionsFrom } from "./options.ts";
import { plannerNamed } from "./planners.ts";
import { miss, scores } from "./report.ts";

try {
  const { set, planner: name, full, misses, tag, only } = optionsFrom(process.argv.slice(2));
  const planner = await plannerNamed(name);
  const cases = loadCases(`/${set}/`).filter(
    ({ id, tags }) => (!only || id === only) && (!tag || tags.some((own) => own === tag)),
  );
  if (cases.length === 0) throw new Error(`No case of the ${set} set fits. Check --tag and --only.`);
  const results: Judged[] = [];
  for (const item of cases) {
    const result = await judge(item, planner, full);
    results.push(result);
    if (only || (misses && result.verdict !== "right")) console.log(`${miss(result)}\n`);
  }
  console.log(`${planner.label}, the ${set} set, comparing ${full ? "outcomes" : "plans"}\n${scores(results)}`);
  console.log(`Untrained operations: ${untrainedOps(storedManifest()).join(", ") || "none"}`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
