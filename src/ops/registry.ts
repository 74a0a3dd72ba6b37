import type { Op } from "./define.ts";

// Every file in these folders is one operation, so adding one touches nothing else.
const files = import.meta.glob<Op>(["./{data,vector,table,statistics,raster}/*.ts", "!**/*.test.ts"], {
  eager: true,
  import: "default",
});

export const OPS: readonly Op[] = Object.values(files).toSorted((a, b) => a.name.localeCompare(b.name));

export function findOp(name: string): Op | undefined {
  return OPS.find((op) => op.name === name);
}
