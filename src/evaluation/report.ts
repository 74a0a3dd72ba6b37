import { TAGS } from "./cases.ts";
import { type Judged, VERDICTS } from "./judge.ts";

const row = ([first, ...others]: string[]) => first!.padEnd(12) + others.map((cell) => cell.padStart(14)).join("");

function shares(label: string, results: readonly Judged[]): string {
  const counts = VERDICTS.map((verdict) => results.filter((result) => result.verdict === verdict).length);
  const cells = counts.map((count) => `${count} (${((count / results.length) * 100).toFixed(1)}%)`);
  return row([label, String(results.length), ...cells]);
}

export function scores(results: readonly Judged[]): string {
  const times = results.map(({ milliseconds }) => milliseconds).toSorted((a, b) => a - b);
  const time = (share: number) => `${times[Math.ceil(times.length * share) - 1]!.toFixed(1)} ms`;
  const byTag = TAGS.flatMap((tag) => {
    const tagged = results.filter(({ item }) => item.tags.includes(tag));
    return tagged.length > 0 ? shares(tag, tagged) : [];
  });
  const timing = `Planning: median ${time(0.5)}, 95th percentile ${time(0.95)}`;
  return [row(["", "cases", ...VERDICTS]), shares("all", results), ...byTag, timing].join("\n");
}

export function miss({ item, plan, verdict, note }: Judged): string {
  const expected = typeof item.expect === "string" ? [item.expect] : item.expect.map((steps) => JSON.stringify(steps));
  return [
    `${item.id} ${verdict} [${item.folder}; ${item.tags.join(", ")}] ${item.say}`,
    ...(item.before ? [`  before   ${JSON.stringify(item.before)}`] : []),
    ...expected.map((text) => `  expected ${text}`),
    `  got      ${JSON.stringify("steps" in plan ? plan.steps : plan)}`,
    ...(note ? [`  note     ${note}`] : []),
  ].join("\n");
}
