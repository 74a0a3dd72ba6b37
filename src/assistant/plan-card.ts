import { createSignal } from "solid-js";
import type { Step } from "../ops/scope.ts";
import type { Checked } from "../plan/check.ts";
import type { PlannedOutput } from "../plan/outputs.ts";
import type { Progress } from "../plan/run.ts";
import type { Proposal } from "./planner.ts";

export type PlanStatus = "proposed" | "running" | "saving" | "done" | "failed" | "cancelled" | "dismissed" | "undone";

export interface PlanState {
  status: PlanStatus;
  steps: readonly Step[];
  checked: Checked;
  outputs: PlannedOutput[];
  /** The user chose to replace files whose names are taken. */
  replace: boolean;
  progress?: Progress;
  answers?: readonly string[];
  notes?: readonly string[];
  error?: string;
}

/** A plan in the conversation, from its preview to its result. */
export class PlanCard {
  readonly kind = "plan";
  /** Set once its files are saved. */
  revert?: () => Promise<void>;
  private readonly signal;

  constructor(
    readonly planner: string,
    /** What the user should check before accepting. */
    readonly guesses: readonly string[],
    readonly learned: Proposal["learned"],
    state: PlanState,
  ) {
    this.signal = createSignal(state);
  }

  get state(): PlanState {
    return this.signal[0]();
  }

  update(changes: Partial<PlanState>): void {
    this.signal[1]((state) => ({ ...state, ...changes }));
  }
}
