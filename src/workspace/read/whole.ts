import type { BlockFile } from "../../engine/block-file.ts";
import { Failure } from "../../engine/failure.ts";

export const cutShort = (what = "It"): Failure => new Failure(`${what} is cut short or damaged. Get a new copy of it.`);

export const viewOf = (file: BlockFile, start: number, length: number): DataView =>
  new DataView(file.slice(start, start + length).buffer);

/** SQLite reads the missing end of a last page as zeros. */
export function checkSqlite(file: BlockFile): void {
  if (file.size < 100) throw cutShort();
  const header = viewOf(file, 0, 100);
  const page = header.getUint16(16) === 1 ? 65_536 : header.getUint16(16);
  const countIsCurrent = header.getUint32(24) === header.getUint32(92);
  if (file.size % page !== 0 || (countIsCurrent && file.size < page * header.getUint32(28))) throw cutShort();
}

/** For a text format that always closes in the same way, and whose reader stops quietly wherever the file does. */
export function checkEnding(file: BlockFile, ending: RegExp): void {
  if (!ending.test(new TextDecoder().decode(file.slice(Math.max(0, file.size - 1024))))) throw cutShort();
}
