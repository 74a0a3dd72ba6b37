import { centreOf, isEmptyBox } from "../../engine/box.ts";
import { couldBeDegrees, type Crs } from "../../engine/crs.ts";
import type { Data, Engine } from "../../engine/engine.ts";

/** Says where a declared system puts the data, since only the user can tell whether that is the right place. */
export function notePlace({ proj, report }: Engine, { name, box }: Data, crs: Crs): void {
  if (isEmptyBox(box)) return;
  const centre = Float64Array.from(centreOf(box));
  proj.lenientMove(crs, proj.wgs84)(centre);
  const [longitude = NaN, latitude = NaN] = centre;
  const side = (value: number, sides: string) => `${Math.abs(value).toFixed(3)}° ${sides[Number(value < 0)]}`;
  report.note(
    Number.isFinite(longitude + latitude)
      ? `In ${crs.name}, the middle of ${name} is at ${side(latitude, "NS")}, ${side(longitude, "EW")}.`
      : `In ${crs.name}, ${name} is nowhere on the Earth. Check that the system is the right one.`,
  );
  if (!crs.geographic && couldBeDegrees(box))
    report.note(`The numbers of ${name} are small enough to be degrees, and ${crs.name} is not in degrees.`);
}
