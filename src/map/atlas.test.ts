import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { pathsOf } from "../engine/wkb.ts";
import { flatAtlas } from "./atlas.ts";

test.each(["50m", "110m"])("at %s, the only edge that crosses the map closes Antarctica along the pole", (scale) => {
  const { features } = flatAtlas(createRequire(import.meta.url)(`world-atlas/countries-${scale}.json`));
  const paths = features.flatMap(({ geometry }) => pathsOf(geometry));
  const leaps = paths.flatMap((path) => path.filter(([x], i) => i > 0 && Math.abs(x - path[i - 1][0]) > 180));
  expect(paths.length).toBeGreaterThan(200);
  expect(leaps.map(([, latitude]) => latitude)).toEqual([-90]);
});
