import type { Files } from "./desk.ts";
import { gridOf, line, metric, point, rasterFile, rectangle } from "./make-data.ts";

/** A small folder whose answers can be worked out by hand. Two wards of 1 by 1 and 2 by 1 km lie side by side. */
export async function files(): Promise<Files> {
  const site = (x: number, name: string, owner: string, elev_m: number | null, visited: string | null) =>
    [point(x, 500), { name, owner, elev_m, visited }] as [ReturnType<typeof point>, Record<string, unknown>];
  return {
    "wards.geojson": metric(
      [rectangle(0, 0, 1000, 1000), { code: "w1", name: "West" }],
      [rectangle(1000, 0, 3000, 1000), { code: "w2", name: "East" }],
    ),
    "park.geojson": metric(rectangle(500, 0, 1500, 1000)),
    "roads.geojson": metric(
      [line([0, 200], [3000, 200]), { name: "High Street" }],
      [line([1200, 800], [1700, 800]), { name: "Mill Lane" }],
    ),
    "streams.geojson": metric(line([2000, -1000], [2000, 2000])),
    "survey_sites.geojson": metric(
      site(100, "Ash", "city", 1500, "2020-03-01"),
      site(300, "Birch", "city", 2100, "2021-06-15"),
      site(600, "Cedar", "farm", 2600, "2023-01-20"),
      site(1900, "Elm", "city", 2600, null),
      site(900, "Fir", "trust", null, null),
    ),
    ...(await rasterFile("dem.tif", {
      cells: gridOf(6, 2, (column, row) => (row === 1 && column === 5 ? -9999 : 100 + 10 * column + row)),
      cell: 500,
      noData: -9999,
    })),
  };
}
