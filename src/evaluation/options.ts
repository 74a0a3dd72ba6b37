import { parseArgs } from "node:util";
import { TAGS } from "./cases.ts";

export interface Options {
  set: string;
  planner: string;
  full: boolean;
  misses: boolean;
  tag?: string;
  only?: string;
}

export function optionsFrom(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      set: { type: "string", default: "open" },
      planner: { type: "string", default: "both" },
      full: { type: "boolean", default: false },
      misses: { type: "boolean", default: false },
      tag: { type: "string" },
      only: { type: "string" },
    },
  });
  if (!["open", "set-aside", "unseen"].includes(values.set)) throw new Error("Give --set open, set-aside or unseen.");
  if (values.set !== "open" && (values.misses || values.only !== undefined))
    throw new Error(`The ${values.set} cases are never read one by one. Use --misses and --only on the open set.`);
  if (values.tag !== undefined && !TAGS.some((tag) => tag === values.tag))
    throw new Error(`Give --tag one of: ${TAGS.join(", ")}.`);
  return values;
}
