import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point } from "../../testing/make-data.ts";

test("each layer keeps its name, system and rows", async () => {
  const desk = await Desk.with({
    "masts.geojson": geojson([point(1, 2)]),
    "paths.geojson": metric(line([0, 0], [5, 5])),
    "rents.csv": "code,rent\n007,5\n",
  });
  await desk.run("package masts, paths and rents into all.gpkg");
  expect(await desk.layer("all.gpkg:masts")).toMatchObject({ crs: "EPSG:4326", geometries: [point(1, 2)] });
  expect(await desk.layer("all.gpkg:paths")).toMatchObject({ crs: "EPSG:3395", geometries: [line([0, 0], [5, 5])] });
  expect((await desk.layer("all.gpkg:rents")).rows).toEqual([{ code: "007", rent: 5 }]);
});
