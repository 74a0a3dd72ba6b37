import { Failure } from "../../../engine/failure.ts";
import { figure } from "../../../engine/wording.ts";
import type { CellStatistic } from "../../args/cell-statistics.ts";

const MOST_VALUES = 65_536;

/** The running statistics of one zone's cells. */
export class Tally {
  /** Cells with data, each counted by the share of it that the zone covers. */
  count = 0;
  private sum = 0;
  private min = Infinity;
  private max = -Infinity;
  private area = 0;
  /** Moments are taken about the first value, so that a small spread of large values is not lost in rounding. */
  private origin = NaN;
  private first = 0;
  private second = 0;
  private readonly areas?: Map<number, number>;

  constructor(majority: boolean) {
    if (majority) this.areas = new Map();
  }

  add(value: number, share: number, cellArea: number): void {
    const area = share * cellArea;
    if (this.count === 0) this.origin = value;
    this.count += share;
    this.sum += share * value;
    this.area += area;
    this.first += area * (value - this.origin);
    this.second += area * (value - this.origin) * (value - this.origin);
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    if (this.areas && this.areas.set(value, (this.areas.get(value) ?? 0) + area).size > MOST_VALUES) {
      throw new Failure(
        `A zone holds over ${figure(MOST_VALUES)} different values, too many for a majority. Reclassify the raster first.`,
      );
    }
  }

  /** The values that cover the most ground, lowest first. There are several in a tie. */
  get commonest(): number[] {
    const entries = [...(this.areas ?? [])];
    const most = entries.reduce((largest, [, area]) => Math.max(largest, area), 0);
    return entries.flatMap(([value, area]) => (area > most * (1 - 1e-6) ? value : [])).toSorted((a, b) => a - b);
  }

  get(statistic: CellStatistic): number | null {
    if (statistic === "count") return this.count;
    if (this.count === 0) return null;
    const shift = this.first / this.area;
    if (statistic === "mean") return this.origin + shift;
    if (statistic === "std") return Math.sqrt(Math.max(0, this.second / this.area - shift ** 2));
    return statistic === "majority" ? this.commonest[0]! : this[statistic];
  }
}
