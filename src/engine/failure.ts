/** An error whose message is written for the user: what happened, to which file, and what to try. */
export class Failure extends Error {
  override name = "Failure";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
