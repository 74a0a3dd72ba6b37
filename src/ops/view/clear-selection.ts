import { defineOp } from "../define.ts";

export default defineOp({
  name: "clear_selection",
  summary: "Leaves nothing selected (deselect).",
  args: {},
  effect: "view",
  phrases: [
    "(clear|reset|cancel) [the|my] [current] selection",
    "(deselect|unselect) [all|everything|them|it|them all|those|the selection]",
    "select (nothing|none)",
  ],
  examples: { "clear the selection": {}, "deselect everything": {} },
  say: () => "Clear the selection",
  run: () => ({ answer: "Nothing is selected now.", view: { kind: "select" } }),
});
