import { expect } from "vitest";
import type { AnswerTable } from "../ops/answer.ts";
import type { Step } from "../ops/scope.ts";
import type { Desk, ReadLayer } from "./desk.ts";

export interface Told {
  text: string;
  notes: string;
  table?: AnswerTable;
}

/** Types a question, which must be answered without consent and leave the folder as it was. */
export async function ask(desk: Desk, question: string | Step[]): Promise<Told> {
  const before = desk.paths;
  await desk.conversation.submit(typeof question === "string" ? question : JSON.stringify(question));
  const card = desk.last;
  if (card.kind !== "plan" || card.state.status !== "done") throw new Error(`Not answered: ${desk.said}`);
  expect(desk.paths).toEqual(before);
  const { answers, notes = [] } = card.state;
  return { text: desk.said, notes: notes.join(" "), table: answers?.findLast(({ table }) => table)?.table };
}

/** What a request made or, if it was a question and so made nothing, what "save them" then keeps. */
export async function found(desk: Desk, request: string | Step[]): Promise<ReadLayer & { notes: string }> {
  const { paths, notes } = await desk.run(request);
  return { ...(await desk.layer(paths[0] ?? (await desk.run("save them")).path)), notes };
}
