export const ROW_HEIGHT = 28;

/** Browsers cap an element's height, at 11 million pixels on some screens. Longer tables get a scaled scroll bar. */
const TALLEST = 8_000_000;

/** How far the rows can move, and how far the scroll bar can, with `room` pixels for rows. */
export function reachOf(count: number, room: number): { rows: number; bar: number } {
  const rows = Math.max(0, count * ROW_HEIGHT - room);
  return { rows, bar: Math.min(rows, TALLEST) };
}

/** Wide enough for its name and the first cells, within reason. */
export function columnWidth(name: string, cells: readonly (string | null)[]): number {
  const letters = Math.max(name.length + 3, ...cells.map((cell) => cell?.length ?? 0));
  return Math.min(280, Math.max(124, Math.ceil(letters * 7.8) + 22));
}

export const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);
