import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Geos } from "../../engine/geos.ts";
import type { Layer, Row } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { wkbPositions } from "../../engine/wkb.ts";
import { figure, listed } from "../../engine/wording.ts";

const TOO_FEW = "too few points";
const REASONS: [RegExp, string][] = [
  [/^ring self/i, "an outline that touches itself"],
  [/^self/i, "outlines that cross"],
  [/^hole lies outside/i, "a hole outside its polygon"],
  [/^holes are nested/i, "a hole inside a hole"],
  [/^nested shells/i, "a part inside another part"],
  [/^interior is disconnected/i, "holes that cut the polygon in two"],
  [/^too few/i, TOO_FEW],
  [/^invalid coordinate/i, "a coordinate that is not a number"],
];

export interface Fault {
  reason: string;
  place: number[];
}

export interface Inspected extends Row {
  /** Missing where there is no geometry, or too little of it to be read. */
  shape?: Shape;
  /** The first thing that is wrong with it. */
  fault?: Fault;
}

function faultOf(geos: Geos, shape: Shape): Fault | undefined {
  if (shape.isValid) return undefined;
  const pointer = geos.call("isValidReason", shape.pointer) || geos.fail();
  const [text = "", place = ""] = geos.module.UTF8ToString(pointer).split(/[[\]]/);
  geos.call("Free", pointer);
  const reason = REASONS.find(([pattern]) => pattern.test(text))?.[1] ?? text.toLowerCase();
  return { reason, place: place.split(" ").slice(0, 2).map(Number) };
}

/** A layer's rows as they are stored, with what is wrong with each. */
export function* inspected({ geos, report }: Engine, layer: Layer, fields?: readonly string[]): Generator<Inspected> {
  let done = 0;
  for (const row of geos.scoped(layer.rows(fields))) {
    report.progress(done++ / layer.count);
    let shape: Shape | undefined;
    try {
      shape = row.wkb ? geos.fromWkb(row.wkb) : undefined;
    } catch (error) {
      // GEOS cannot even hold a line of one point.
      if (!(error instanceof Failure)) throw error;
      yield { ...row, fault: { reason: TOO_FEW, place: [...wkbPositions(row.wkb!).subarray(0, 2)] } };
      continue;
    }
    yield !shape || shape.isEmpty ? row : { ...row, shape, fault: faultOf(geos, shape) };
  }
}

/** Counts faults by their reason. */
export class FaultTally {
  count = 0;
  private readonly reasons = new Map<string, number>();

  add({ reason }: Fault): void {
    this.count++;
    this.reasons.set(reason, (this.reasons.get(reason) ?? 0) + 1);
  }

  get words(): string {
    const commonest = [...this.reasons].toSorted((a, b) => b[1] - a[1]);
    return listed(commonest.map(([reason, count]) => `${figure(count)} with ${reason}`));
  }
}
