import { describe, expect, test } from "vitest";
import type { Dataset } from "../../workspace/dataset.ts";
import type { BindScope } from "../scope.ts";
import { bindSource } from "./bind-source.ts";
import { meaningsOf } from "./meanings/meanings.ts";

/** From "name:shape", where a raster's shape is its content. */
function dataset(spec: string, fields: Record<string, string[]> = {}, count = 9) {
  const [name, shape] = spec.split(":");
  const kind = shape === "table" ? "table" : ["point", "line", "polygon"].includes(shape!) ? "vector" : "raster";
  return {
    id: name,
    name,
    kind,
    count,
    format: "Shapefile",
    facts: {},
    geometry: kind === "vector" ? shape : undefined,
    raster: kind === "raster" ? { content: shape } : undefined,
    fields: Object.entries(fields).map(([field, values]) => ({ name: field, type: "text", values })),
  } as unknown as Dataset;
}

/** What the plan says that the words were taken for, or the question. */
function taken(words: string, ...folder: (string | Dataset)[]) {
  const datasets = folder.map((each) => (typeof each === "string" ? dataset(each) : each));
  let said = "unstated";
  const scope = {
    catalog: { datasets, crs: [], last: [] },
    results: [],
    steps: [],
    latest: () => [],
    nested: () => undefined,
    add: () => "$step1",
    guess: (text?: string) => (said = text?.replace(/^Took ".*" to mean (the features of )?|\.$/g, "") ?? said),
    ask: ({ text }: { text: string }) => {
      said = text.startsWith("Which") ? "asks which" : "asks";
      throw new RangeError(text);
    },
  } as unknown as BindScope;
  try {
    bindSource(words, () => true, scope);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return said;
}

test("a name's meanings are English terms", () => {
  expect(meaningsOf("GEB_HOEHE")).toContain("height");
  expect(meaningsOf("trinkwasserleitungen")).toEqual(expect.arrayContaining(["water", "pipe"]));
  expect(meaningsOf("public_art")).not.toContain("type");
});

test("words that a category spells out mean that category, not the whole layer", () => {
  const ways = dataset("radwege:line", { art: ["NEW BIKE LANE", "OLD BIKE LANE", "SHARED"] });
  expect(taken("the bike lanes", ways)).toBe("radwege where art is NEW BIKE LANE or OLD BIKE LANE");
  expect(taken("the cycleways", ways)).toBe("radwege");
});

test("a raster that is named settles what its words could also mean", () => {
  expect(taken("the elevation", "dem_a:surface", "dem_b:surface")).toBe("asks which");
  expect(taken("the elevation in dem_b", "dem_a:surface", "dem_b:surface")).toBe("unstated");
});

describe("a dataset is taken as a stated guess", () => {
  test.each([
    ["the bus stops", "haltestellen_ost:point"],
    ["land cover", "occupation_du_sol:classes"],
    ["the roads", "Straßen:line"],
    ["the roads", "routes_2031:line"],
    ["the trees", "baumkataster:point"],
    ["the municipalities", "gemeindegrenzen:polygon"],
    ["the rivers", "NHDFlowline:line"],
    ["the buildings", "ftprnt_v2:polygon"],
    ["the sewers", "sewr:line"],
    ["the biuldings", "buildings:polygon"],
    ["the hydrents", "hidrantes:point"],
    ["fire hydrants", "hydrants:point"],
    ["land parcels", "percelen:polygon"],
    ["each parcel", "parcels:polygon"],
    ["existing schools", "escuelas:point"],
    ["monitoring wells", "wells:point"],
    ["the town's parks", "parks:polygon"],
    ["my GPS points", "tuesday:point"],
    ["ground height", "mnt_5m:surface"],
    ["the matching orchards", "orchards:polygon"],
    ["the members list", "members:point"],
    ["the butterfly counts", "butterfly_survey:table"],
    ["the fncs", "fences:line"],
    ["the farmacies", "pharmacies:point"],
  ])("%s for %s", (words, spec) => {
    expect(taken(words, spec, "beehives:polygon", "ferries:line")).toBe(spec.split(":")[0]);
  });

  test("by the date in its name", () => {
    expect(taken("the June satellite picture", "s2_20310614:image", "s2_20310902:image")).toBe("s2_20310614");
  });

  test("by being the outline of the place", () => {
    expect(taken("the county outline", dataset("grenze:polygon", {}, 1), "lakes:polygon")).toBe("grenze");
  });

  test("by its fields, but not for a field's name alone", () => {
    const table = dataset("batch7:table", { nitrat: [], owner: [] });
    expect(taken("the lab results", table, "wells:point")).toBe("batch7");
    expect(taken("the owners", table)).toBe("asks");
  });

  test("as the only one of its kind, with a bare code for a name", () => {
    expect(taken("the rivers", "tx_0412:line", "wells:point")).toBe("tx_0412, the only dataset of that kind");
    expect(taken("the rivers", "tx_0412:line", "tx_0413:line")).toBe("asks");
  });
});

test.each([
  ["the rivers", "strassen:line"],
  ["the rivers", "ziplines:line"],
  ["the rivers", "tx_0412:point"],
  ["the roads", "street_trees:point"],
  ["the roads", "bus_routes:line"],
  ["the wells", "walls:line"],
  ["the water mains", "gas_pipes:line"],
  ["the bus stops", "tram_stops:point"],
  ["landsat", "tile_8:image"],
  ["the landslides", "land:polygon"],
  ["elevation", "niederschlag:surface"],
  ["sample points", "schools:point"],
  ["the closed schools", "schulen:point"],
  ["county roads", "roads:line"],
  ["the northwest farms", "northeast_farms:polygon"],
])("%s are not %s", (words, spec) => {
  expect(taken(words, spec)).toBe("asks");
});

test("two that fit equally are a question", () => {
  expect(taken("the roads", "strassen:line", "wegen:line")).toBe("asks which");
});

describe("values", () => {
  test("are found in other languages", () => {
    const trees = dataset("baeume:point", { art: ["Eiche", "Buche", "Stieleiche"] });
    expect(taken("the oak trees", trees)).toBe("baeume where art is Eiche or Stieleiche");
    const waters = dataset("blau:line", { typ: ["Fluss", "Graben"] });
    expect(taken("the ditches", waters)).toBe("blau where typ is Graben");
  });

  test("are not read into a name of several words", () => {
    const plots = dataset("flurstuecke:polygon", { nutzung: ["Acker", "Wald"] });
    expect(taken("the plots of land", plots)).toBe("flurstuecke");
  });

  test("come before passing over a word", () => {
    const wells = dataset("wells:point", { purpose: ["Monitoring", "Supply"] });
    expect(taken("monitoring wells", wells)).toBe("wells where purpose is Monitoring");
    expect(taken("existing schools", dataset("schools:point", { status: ["offen", "geplant"] }))).toBe("asks");
  });

  test("come before a slip", () => {
    const sites = dataset("sites:point", { type: ["forge", "mill"] });
    expect(taken("a forge", sites, "forget_list:point")).toBe("sites where type is forge");
  });

  test("do not match by a stray meaning", () => {
    expect(taken("the churches", dataset("haltestellen:point", { name: ["Kirche", "Markt"] }))).toBe("asks");
  });
});

describe("when no name matches", () => {
  test.each([
    ["the emergency assembly points", "EMG_ASM_PT:point", "EMG_ASM_PT, whose name comes nearest"],
    ["pressure management zones", "PMZ_2031:polygon", "PMZ_2031, whose name comes nearest"],
    ["the soil units", "soils:polygon", "soils, whose name comes nearest"],
    ["winter wind speed", "wind_speed:surface", "wind_speed, whose name comes nearest"],
    ["the quarantine zones", "QUAR_ZN_2031:polygon", "QUAR_ZN_2031, whose name comes nearest"],
    ["the wind breaks", "WINDBRK_LN:line", "WINDBRK_LN, whose name comes nearest"],
    ["the obstacles", "OBS_PTS_v2:point", "OBS_PTS_v2, whose name comes nearest"],
    // A qualifier that could pick rows, or another year, is never passed over.
    ["the peaty soil units", "soils:polygon", "asks"],
    ["summer wind speed", "winter_wind_speed:surface", "asks"],
    ["wind speed January", "wind_speed_july:surface", "asks"],
    ["the emergency exits", "EMG_ASM_PT:point", "asks"],
  ])("%s, beside %s", (words, name, expected) => {
    expect(taken(words, name, "lakes:polygon")).toBe(expected);
  });

  test("a field is not taken for a short part of the name", () => {
    expect(taken("the canal types", dataset("CANAL_TP:line", { CANAL_TYPE: [] }))).toBe("asks");
  });

  test("a dataset that is only grouped by a thing is not that thing", () => {
    expect(taken("the wards", "votes_by_ward:table", "ward_2031:polygon")).toBe("ward_2031");
  });

  test("a layer comes before a table of figures about it", () => {
    expect(taken("the berths", "berths_fees:table", "berths_north:point")).toBe("berths_north");
  });

  test.each(["the provinsial quarries", "provincial-run quarries"])("%s finds its value", (words) => {
    expect(taken(words, dataset("quarries:polygon", { owner: ["provincial", "private"] }))).toBe(
      "quarries where owner is provincial",
    );
  });
});
