/** An error whose message is written for the user: what happened, to which file, and what to try. */
export class Failure extends Error {
  override name = "Failure";
}

/** A shape that the geometry engine cannot take, which may be the first sign of a damaged file. */
export class ShapeFailure extends Failure {}

/** A failure of the browser or the machine. It says nothing of the data or the plan, so the same work may pass later. */
export class Mishap extends Failure {
  override name = "Mishap";
}

/** Goes by the name, since an error loses its class on the way from a worker. A Mishap does not count. */
export const isFailure = (error: unknown): error is Error => error instanceof Error && error.name === "Failure";

export const storageFull = (): Mishap =>
  new Mishap("The browser's storage is full. Free some disk space and try again.");

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
