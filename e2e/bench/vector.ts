import type { DataFile, Job } from "./job.ts";
import { type DataName, vectorData } from "./vector-data.ts";

interface VectorJob extends Pick<Job, "job" | "request" | "native" | "tolerance"> {
  data: DataName[];
  mapshaper?: string;
  /** More figures than the count and the total area, as Python on `result`. */
  also?: string;
  /** A harder case of a job, shown apart. */
  extra?: boolean;
}

const read = (name: DataName): string => `gpd.read_file("${name}.gpkg")`;

/** As GeoPandas users write it once they have found the stock way too slow. */
const prepared = (keep: string, cut: string): string => `
parcels, area = ${read("parcels")}, ${read("floodplain")}.union_all()
shapely.prepare(area)
inside, meets = shapely.contains_properly(area, parcels.geometry.values), shapely.intersects(area, parcels.geometry.values)
parcels.loc[meets & ~inside, "geometry"] = parcels[meets & ~inside].${cut}(area)
parcels[${keep} & ~parcels.is_empty].to_file(out)`;

/** Mapsay measures on the ground and the peers on the grid, whose metre is 4 parts in 10,000 longer here. */
const GRID_SCALE = 0.001;

const JOBS: VectorJob[] = [
  {
    job: "reproject",
    data: ["parcels"],
    request: "reproject parcels to EPSG:3035",
    native: { GeoPandas: `${read("parcels")}.to_crs(3035).to_file(out)` },
    mapshaper: "-i parcels.shp -proj EPSG:3035",
    also: "*result.total_bounds",
  },
  {
    job: "buffer",
    data: ["parcels"],
    request: "buffer parcels by 10 m",
    native: { GeoPandas: `parcels = ${read("parcels")}\nparcels.set_geometry(parcels.buffer(10)).to_file(out)` },
    mapshaper: "-i parcels.shp -buffer radius=10",
    tolerance: GRID_SCALE,
  },
  {
    job: "clip",
    data: ["parcels", "floodplain"],
    request: "clip parcels to floodplain",
    native: {
      stock: `${read("parcels")}.clip(${read("floodplain")}).to_file(out)`,
      prepared: prepared("meets", "intersection"),
    },
    mapshaper: "-i parcels.shp -clip floodplain.shp",
  },
  {
    job: "erase",
    data: ["parcels", "floodplain"],
    request: "erase floodplain from parcels",
    native: {
      stock: `${read("parcels")}.overlay(${read("floodplain")}, how="difference").to_file(out)`,
      prepared: prepared("~inside", "difference"),
    },
    mapshaper: "-i parcels.shp -erase floodplain.shp",
  },
  {
    job: "intersect",
    data: ["parcels", "wards"],
    request: "intersect parcels with wards",
    native: { GeoPandas: `${read("parcels")}.overlay(${read("wards")}, how="intersection").to_file(out)` },
    mapshaper: `-i parcels.shp wards.shp combine-files -union -filter "code != null && ward != null"`,
  },
  {
    job: "dissolve",
    data: ["parcels"],
    request: "dissolve parcels by district",
    native: { GeoPandas: `${read("parcels")}.dissolve("district").to_file(out)` },
    mapshaper: "-i parcels.shp -dissolve district",
    also: "result.length.sum()",
  },
  {
    job: "count in polygons",
    data: ["trees", "wards"],
    request: "count the trees in each of the wards",
    native: {
      GeoPandas: `
wards = ${read("wards")}
counts = wards.sjoin(${read("trees")}, predicate="contains").groupby(level=0).size()
wards.assign(count=counts.reindex(wards.index, fill_value=0)).to_file(out)`,
    },
    mapshaper: `-i wards.shp -join trees.shp calc="n = count()" -rename-fields count=n`,
    also: `result["count"].sum(), (result["count"] * np.arange(len(result))).sum()`,
  },
  {
    job: "nearest",
    data: ["trees", "hydrants"],
    request: "find the nearest hydrants to each of the trees",
    native: {
      GeoPandas: `${read("trees")}.sjoin_nearest(${read("hydrants")}, distance_col="distance_m").to_file(out)`,
    },
    also: "result.distance_m.sum(), result.number.sum()",
    tolerance: GRID_SCALE,
  },
  {
    job: "join",
    data: ["parcels", "owners"],
    request: "join owners to parcels on code",
    native: { GeoPandas: `${read("parcels")}.merge(pd.read_csv("owners.csv"), on="code", how="left").to_file(out)` },
    mapshaper: "-i parcels.shp -join owners.csv keys=code,code",
    also: "(result.tax * result.price).sum()",
  },
  {
    job: "dissolve scattered",
    data: ["parcels"],
    request: "dissolve parcels by landuse",
    native: { GeoPandas: `${read("parcels")}.dissolve("landuse").to_file(out)` },
    mapshaper: "-i parcels.shp -dissolve landuse",
    also: "result.length.sum()",
    extra: true,
  },
  {
    job: "buffer detailed",
    data: ["ponds"],
    request: "buffer ponds by 10 m",
    native: { GeoPandas: `ponds = ${read("ponds")}\nponds.set_geometry(ponds.buffer(10)).to_file(out)` },
    tolerance: GRID_SCALE,
    extra: true,
  },
];

const files = (names: readonly DataName[], count: number, shapes: string): Record<string, DataFile> =>
  Object.fromEntries(
    names.map((name) => {
      const ending = name === "owners" ? "csv" : shapes;
      return [`${name}.${ending}`, vectorData(name, count, ending)];
    }),
  );

function sized({ data, mapshaper, also = "", extra, native, ...job }: VectorJob, count: number): Job {
  const large = count > 100_000;
  return {
    ...job,
    size: data[0] === "ponds" ? count / 10 : count,
    group: extra ? "hard" : large ? "million" : "vector",
    inputs: files(data, count, "gpkg"),
    warmUp: { inputs: files(data, 5000, "gpkg"), request: job.request },
    runs: large ? 1 : 3,
    // On a million, the stock ways and the hard cases take several minutes each.
    native: large && extra ? {} : large && native.prepared ? { prepared: native.prepared } : native,
    ending: "gpkg",
    mapshaper: mapshaper ? { commands: mapshaper, inputs: files(data, count, "shp") } : undefined,
    figures: `result = gpd.read_file(path)\nfigures = [len(result), result.area.sum(), ${also}]`,
  };
}

export const VECTOR_JOBS: Job[] = [100_000, 1_000_000].flatMap((count) =>
  JOBS.filter(({ data }) => count === 100_000 || data[0] !== "ponds").map((job) => sized(job, count)),
);
