import { type Box, overlaps } from "../engine/box.ts";

export type Segment = [ax: number, ay: number, bx: number, by: number];

export const boxOf = ([ax, ay, bx, by]: Segment): Box => [
  Math.min(ax, bx),
  Math.min(ay, by),
  Math.max(ax, bx),
  Math.max(ay, by),
];

/** 1 on one side of its line, -1 on the other and 0 on it. */
export const sideOf = ([ax, ay, bx, by]: Segment, x: number, y: number): number =>
  Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));

const straddles = (line: Segment, [ax, ay, bx, by]: Segment) => sideOf(line, ax, ay) !== sideOf(line, bx, by);

/** Whether they cross or touch. Two that lie on one line do not count. */
export const segmentsMeet = (a: Segment, b: Segment): boolean =>
  overlaps(boxOf(a), boxOf(b)) && straddles(a, b) && straddles(b, a);
