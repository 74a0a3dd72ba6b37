import type { Engine } from "../../engine/engine.ts";
import type { Value } from "../../engine/field.ts";
import { quoted } from "../../engine/sql.ts";
import { counted } from "../../engine/wording.ts";

/** Groups go by the exact value, so "Oak" and "oak " are two. That is seldom meant. */
export function noteLookalikes(engine: Engine, name: string, values: Iterable<Value>): void {
  const firsts = new Map<string, string>();
  const twins = new Map<string, [string, string]>();
  for (const value of values) {
    if (typeof value !== "string") continue;
    const plain = value.trim().normalize().toLowerCase();
    const first = firsts.get(plain);
    if (first === undefined) firsts.set(plain, value);
    else if (first !== value) twins.set(plain, [first, value]);
  }
  const [pair] = twins.values();
  if (!pair) return;
  engine.report.note(
    `${name} has ${counted(twins.size, "value")} written in ways that differ only in case or spaces, such as "${pair.join('" and "')}". They were kept apart. To unite them, first calculate lower(trim(${quoted(name)})).`,
  );
}
