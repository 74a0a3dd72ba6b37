import { describe, expect, test } from "vitest";
import { Desk } from "../testing/desk.ts";
import { DRAWINGS_FOLDER, FileList } from "../workspace/folder.ts";
import { Drawings } from "./drawings.ts";
import { viewBox } from "./globe.ts";
import { areaText, geodesicPath, lengthText, measureCorners } from "./measure.ts";
import { drawnGeometries } from "./tiles/drawn-geometry.ts";
import { TileServer } from "./tiles/tile-server.ts";

const path = (text) => text.split(",").map((pair) => pair.trim().split(" ").map(Number));
const box = (west, south, east, north) =>
  path(`${west} ${south}, ${east} ${south}, ${east} ${north}, ${west} ${north}, ${west} ${south}`);
const point = (...coordinates) => ({ type: "Point", coordinates });
const line = (text) => ({ type: "LineString", coordinates: path(text) });
const polygon = (...coordinates) => ({ type: "Polygon", coordinates });

function deskWith(geometries) {
  const features = Object.entries(geometries).map(([name, geometry]) => ({
    type: "Feature",
    properties: { name },
    geometry,
  }));
  return Desk.with({ "things.geojson": JSON.stringify({ type: "FeatureCollection", features }) });
}

async function serve(geometries) {
  const desk = await deskWith(geometries);
  const server = new TileServer(desk.engine);
  await server.open(1, desk.workspace.input("things.geojson"));
  const lasso = (outline) => [...server.lasso(1, outline)].map((fid) => Object.keys(geometries)[fid - 1]);
  return { server, lasso };
}

describe("a lasso", () => {
  test("takes what it really touches, not what its box does", async () => {
    const { lasso } = await serve({
      inside: point(1, 1),
      beside: point(3.5, 3.5),
      through: line("-1 1, 5 1"),
      past: line("1 5, 5 1"),
      around: polygon(box(-9, -9, 9, 9)),
      hollow: polygon(box(-9, -9, 9, 9), box(-1, -1, 5, 5)),
    });
    expect(lasso(path("0 0, 4 0, 0 4"))).toEqual(["inside", "through", "around"]);
    expect(lasso(path("0 0, 0 4, 4 0, 0 0, 0 4, 4 0"))).toEqual(["inside", "through", "around"]);
  });

  test("works across the antimeridian on any copy of the world, and so does zooming to its catch", async () => {
    const { lasso, server } = await serve({ west: point(179, 0), east: point(-179, 1), far: point(0, 0) });
    for (const west of [178, -182, 538]) expect(lasso(box(west, -2, west + 4, 2))).toEqual(["west", "east"]);
    server.setRows(1, "selected", server.lasso(1, box(178, -2, 182, 2)));
    expect(server.selectionBounds(1)).toEqual([179, 0, 181, 1].map((side) => expect.closeTo(side, 9)));
  });

  test("passes over what a filter hides, as a click and the tiles do", async () => {
    const { lasso, server } = await serve({ shown: point(1, 1), hidden: point(-2, -2) });
    server.setRows(1, "shown", Float64Array.of(1));
    expect(lasso(box(-3, -3, 3, 3))).toEqual(["shown"]);
    expect(server.inspect(1, { longitude: -2, latitude: -2, zoom: 8 })).toBeUndefined();
    expect(server.shapes(1, [8, 126, 129])).toHaveLength(0);
    server.setRows(1, "shown");
    expect(server.shapes(1, [8, 126, 129]).length).toBeGreaterThan(0);
  });
});

test("the view is given on the middle world", () => {
  expect(viewBox([-190, -89, -170, 10])).toEqual([170, -85.051129, 190, 10]);
  expect(viewBox([370, 0, 380, 10])).toEqual([10, 0, 20, 10]);
  expect(viewBox([-300, 0, 300, 10])).toEqual([-180, 0, 180, 10]);
});

describe("measuring", () => {
  test("gives a degree of the equator, and an eighth of the ellipsoid", () => {
    expect(measureCorners(path("179.5 0, 180.5 0")).length).toBeCloseTo(111_319.491, 2);
    expect(measureCorners(path("0 0, 0 90, 90 0")).enclosed.area / 1e6).toBeCloseTo(510_065_621.7 / 8, 0);
  });

  test("gives no area for an outline that crosses itself", () => {
    expect(measureCorners(path("0 0, 1 1, 1 0, 0 1")).enclosed).toBeUndefined();
    expect(measureCorners(path("0 0, 1 0, 1 1, 0 1")).enclosed.area / 1e6).toBeCloseTo(12_308.8, 0);
  });

  test("shows the way that it measures", () => {
    const way = geodesicPath(path("135 60, 225 60"));
    expect(way[24]).toEqual([expect.closeTo(180, 6), expect.closeTo(67.8, 1)]);
    expect(way.at(-1)[0]).toBeCloseTo(225, 6);
  });

  test("picks units by size", () => {
    expect([12.34, 1234.4].map(lengthText)).toEqual(["12.3 m", "1.234 km"]);
    expect([950.2, 25_000, 3.5e6].map(areaText)).toEqual(["950 m²", "2.5 ha", "3.5 km²"]);
  });
});

describe("a drawing", () => {
  async function drawOn(geometries) {
    const desk = await deskWith(geometries);
    const folder = new FileList(DRAWINGS_FOLDER, "browser");
    const drawings = new Drawings(desk.workspace, desk.project, () => Promise.resolve(folder));
    const draw = (kind, text) => drawings.save(kind, drawnGeometries(desk.engine, kind, path(text)));
    const clipped = async () => (await desk.layerFrom("clip the things to this area")).rows.map(({ name }) => name);
    return { desk, folder, drawings, draw, clipped };
  }

  test("has the edges that were on the screen", async () => {
    // Half way up the map from the equator to 60° north is 35.26°.
    const { draw, clipped } = await drawOn({ below: point(30, 35.2), above: point(30, 35.3) });
    await draw("area", "0 0, 60 60, 60 0");
    expect(await clipped()).toEqual(["below"]);
  });

  test("may cross the antimeridian, and itself", async () => {
    const { desk, draw, clipped } = await drawOn({
      west: point(178.5, 0),
      east: point(-178.5, 0),
      between: point(179.9, 0.9),
      far: point(0, 0),
    });
    await draw("area", "-182 -1, -178 1, -178 -1, -182 1");
    expect(await clipped()).toEqual(["west", "east"]);
    const { id } = await draw("line", "539 0, 541 0");
    expect((await desk.layer(id)).lengths[0]).toBeCloseTo(2 * 111_319.491, 1);
    const points = await desk.layer((await draw("points", "181 5, 179 5")).id);
    expect(points.geometries).toEqual([point(-179, 5), point(179, 5)]);
  });

  test("gets a free name, leaves results to the user's folder, and can be deleted", async () => {
    const { desk, folder, drawings, draw } = await drawOn({ one: point(0, 0) });
    await draw("area", "0 0, 0.1 0, 0 0.1");
    const second = await draw("area", "1 1, 1.1 1, 1 1.1");
    await desk.run("buffer this area by 100 m");
    expect(desk.paths).toEqual([expect.stringMatching(/^drawn_area_2_buf/), "things.geojson"]);
    expect([...folder.files.keys()]).toEqual(["drawn_area.geojson", "drawn_area_2.geojson"]);
    await drawings.delete(second);
    await drawings.delete(desk.workspace.dataset("things.geojson"));
    expect([...folder.files.keys()]).toEqual(["drawn_area.geojson"]);
    expect(desk.paths).toHaveLength(2);
    expect(desk.project.drawn).toBeUndefined();
  });

  test("that encloses nothing is refused", async () => {
    const { draw } = await drawOn({ one: point(0, 0) });
    expect(() => draw("area", "0 0, 1 0, 2 0")).toThrow("encloses nothing");
  });
});
