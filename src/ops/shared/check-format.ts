import { listed } from "../../engine/wording.ts";
import { type FormatId, WRITE_FORMATS } from "../../workspace/write/writers.ts";
import { describeKind, needCrs } from "../args/sources.ts";
import { Problem, type Scope, type Source } from "../scope.ts";

/** Throws a Problem if a format cannot hold a source, and asks for a coordinate system that it needs. */
export function checkFormat(input: Source, format: FormatId, scope: Scope): void {
  const { label, kinds, needsCrs } = WRITE_FORMATS[format];
  if (!kinds.includes(input.kind)) {
    const able = Object.values(WRITE_FORMATS).flatMap((other) => (other.kinds.includes(input.kind) ? other.label : []));
    throw new Problem(
      `${input.label} is ${describeKind(input)}, which ${label} cannot hold. Choose ${listed(able, "or")}.`,
    );
  }
  if (needsCrs) needCrs(input, scope);
}
