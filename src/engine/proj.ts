import { type Box, emptyBox, extend, isEmptyBox } from "./box.ts";
import { type Crs, crsLabel, METRES_PER_DEGREE, sameCrs, WGS84 } from "./crs.ts";
import { Failure, messageOf } from "./failure.ts";
import type { Gdal } from "./gdal.ts";
import type { Move } from "./wkb.ts";

const EAST_THEN_NORTH = 0;
const BOX_SAMPLES = 20;
const SAME_AS_WGS84 = ["OGC:CRS84", "OGC:CRS84h", "EPSG:4979"];
/** EPSG's codes for the parameters that set a projection's central meridian. */
const CENTRAL_MERIDIAN = [8802, 8822, 8833];

interface ProjJson {
  type?: string;
  name: string;
  id?: { authority: string; code: number | string };
  source_crs?: ProjJson;
  components?: ProjJson[];
  base_crs?: ProjJson;
  conversion?: { parameters?: { value: number; id?: { code: number } }[] };
  coordinate_system?: { subtype: string; axis: { unit: string | { conversion_factor: number } }[] };
}

/** Named by its system of longitude and latitude. */
export interface Datum {
  id: string;
  name: string;
}

const idOf = (json: ProjJson | undefined) => json?.id && `${json.id.authority}:${json.id.code}`;

/** The horizontal system, without an attached datum shift or height system. */
function horizontal(json: ProjJson): ProjJson {
  const inner = json.source_crs ?? json.components?.[0];
  return inner ? horizontal(inner) : json;
}

/** Coordinate systems and the transformations between them. */
export class Proj {
  private readonly known = new Map<string, { crs: Crs; json: ProjJson } | undefined>();
  private readonly transformations = new Map<Crs["wkt"], Map<Crs["wkt"], number>>();

  private readonly shifts = new Map<string, [Datum, Datum]>();

  constructor(private readonly gdal: Gdal) {}

  get wgs84(): Crs {
    return this.crs(WGS84);
  }

  /** The system with this code or WKT. */
  crs(definition: string): Crs {
    const crs = this.declared(definition);
    if (!crs) throw new Failure(`${definition} is not a coordinate system on the Earth. Give an EPSG code.`);
    return crs;
  }

  /** The same for what a file declares, which may be nothing or a placeholder. */
  declared(definition: string | undefined): Crs | undefined {
    return definition ? this.lookUp(definition)?.crs : undefined;
  }

  /** Longitude and latitude on the system's own datum, so that going there and back shifts nothing. */
  lonLatOf(crs: Crs): Crs {
    const json = this.lookUp(crs.wkt)!.json;
    const base = json.base_crs ?? json;
    if (base.coordinate_system?.axis[0]?.unit !== "degree") return this.wgs84;
    return crs.geographic ? crs : this.crs(idOf(base) ?? JSON.stringify({ type: "GeographicCRS", ...base }));
  }

  centralMeridian(crs: Crs): number {
    const parameters = this.lookUp(crs.wkt)!.json.conversion?.parameters;
    return parameters?.find(({ id }) => CENTRAL_MERIDIAN.includes(id?.code ?? 0))?.value ?? 0;
  }

  /** The form that GeoParquet stores. */
  projJson(crs: Crs): object {
    return this.lookUp(crs.wkt)!.json;
  }

  /** The older form of WKT, which a GeoPackage stores. */
  wkt1(crs: Crs): string {
    const { gdal } = this;
    return gdal.checked(() => {
      const system = this.system(crs);
      const out = gdal.call("malloc", 4);
      gdal.call("OSRExportToWkt", system, out);
      const pointer = gdal.module.HEAP32[out / 4]!;
      const wkt = gdal.module.UTF8ToString(pointer);
      for (const address of [pointer, out]) gdal.call("free", address);
      gdal.call("OSRDestroySpatialReference", system);
      return wkt;
    });
  }

  /** For transformations that GDAL makes by itself, so that a change of datum can be reported. */
  recordShift(from: Crs | undefined, to: Crs | undefined): void {
    if (!from || !to || sameCrs(from, to)) return;
    const [a, b] = [from, to].map((crs) => this.datumOf(crs));
    if (a && b && a.id !== b.id) this.shifts.set([a.id, b.id].toSorted().join(), [a, b]);
  }

  /** The pairs of datums that data was moved between since the last call. */
  takeDatumShifts(): [Datum, Datum][] {
    const shifts = [...this.shifts.values()];
    this.shifts.clear();
    return shifts;
  }

  /** Fails on a position that has no place in the target. */
  move(from: Crs, to: Crs): Move {
    const move = this.lenientMove(from, to);
    this.recordShift(from, to);
    return (xy) => {
      move(xy);
      if (xy.every(Number.isFinite)) return;
      throw new Failure(
        `Some coordinates cannot be taken from ${crsLabel(from)} to ${crsLabel(to)}. Check that the first is right ` +
          `for the data, and that the second covers its area.`,
      );
    };
  }

  /** Leaves infinities for positions that have no place in the target. */
  lenientMove(from: Crs, to: Crs): Move {
    if (sameCrs(from, to)) return () => {};
    const transformation = this.transformation(from, to);
    const { module } = this.gdal;
    return (xy) => {
      const count = xy.length / 2;
      const pointer = module._malloc!(16 * count + 8);
      const [x, y] = [pointer / 8, pointer / 8 + count];
      let heap = module.HEAPF64;
      for (let i = 0; i < count; i++) {
        heap[x + i] = xy[2 * i]!;
        heap[y + i] = xy[2 * i + 1]!;
      }
      module._OCTTransform!(transformation, count, 8 * x, 8 * y, 0);
      heap = module.HEAPF64;
      for (let i = 0; i < count; i++) {
        xy[2 * i] = heap[x + i]!;
        xy[2 * i + 1] = heap[y + i]!;
      }
      module._free!(pointer);
    };
  }

  /** The box around a box's image, sampled throughout since edges bend and a pole may lie inside. */
  moveBox(box: Box, from: Crs, to: Crs): Box | undefined {
    if (isEmptyBox(box)) return undefined;
    const steps = Array.from({ length: BOX_SAMPLES + 1 }, (_, step) => step / BOX_SAMPLES);
    const xy = Float64Array.from(
      steps.flatMap((u) => steps.flatMap((v) => [box[0] + u * (box[2] - box[0]), box[1] + v * (box[3] - box[1])])),
    );
    this.lenientMove(from, to)(xy);
    const moved = emptyBox();
    for (let i = 0; i < xy.length; i += 2) if (Number.isFinite(xy[i]! + xy[i + 1]!)) extend(moved, xy[i]!, xy[i + 1]!);
    return isEmptyBox(moved) ? undefined : moved;
  }

  private datumOf(crs: Crs): Datum | undefined {
    const { json } = this.lookUp(crs.wkt)!;
    const base = json.base_crs ?? json;
    const id = idOf(base);
    return id ? { id, name: base.name } : undefined;
  }

  private lookUp(definition: string): { crs: Crs; json: ProjJson } | undefined {
    if (this.known.has(definition)) return this.known.get(definition);
    // This build exports no function for PROJJSON, but describes the system of an empty raster in it.
    const escaped = definition.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    const info = this.gdal.rasterInfo(
      `<VRTDataset rasterXSize="1" rasterYSize="1"><SRS>${escaped}</SRS><VRTRasterBand/></VRTDataset>`,
    );
    const whole = info.stac?.["proj:projjson"] as ProjJson | undefined;
    const json = whole && horizontal(whole);
    let found: { crs: Crs; json: ProjJson } | undefined;
    if (json && json.type !== "EngineeringCRS" && !/^undefined/i.test(json.name)) {
      const id = idOf(whole) ?? idOf(json);
      const geographic = json.coordinate_system?.subtype === "ellipsoidal";
      const axisUnit = json.coordinate_system?.axis[0]?.unit;
      const unit = geographic ? METRES_PER_DEGREE : typeof axisUnit === "object" ? axisUnit.conversion_factor : 1;
      const name = idOf(whole) ? whole.name : json.name;
      found = SAME_AS_WGS84.includes(id ?? "")
        ? this.lookUp(WGS84)
        : { json, crs: { id, name, wkt: info.coordinateSystem!.wkt, geographic, unit } };
    }
    this.known.set(definition, found);
    if (found) this.known.set(found.crs.wkt, found);
    return found;
  }

  private system(crs: Crs): number {
    const system = this.gdal.call("OSRNewSpatialReference", 0);
    this.gdal.call("OSRSetFromUserInput", system, crs.wkt);
    this.gdal.call("OSRSetAxisMappingStrategy", system, EAST_THEN_NORTH);
    return system;
  }

  private explained(from: Crs, to: Crs, action: () => number): number {
    try {
      return this.gdal.checked(action);
    } catch (error) {
      const advice = /grid/.test(messageOf(error))
        ? "A datum grid in the folder is damaged: replace or remove it."
        : "Choose another system.";
      throw new Failure(`There is no way from ${crsLabel(from)} to ${crsLabel(to)}. ${advice}`, { cause: error });
    }
  }

  private transformation(from: Crs, to: Crs): number {
    const targets = this.transformations.get(from.wkt) ?? new Map<string, number>();
    this.transformations.set(from.wkt, targets);
    if (!targets.has(to.wkt)) {
      const made = this.explained(from, to, () => {
        const systems = [this.system(from), this.system(to)];
        const transformation = this.gdal.call("OCTNewCoordinateTransformation", ...systems);
        for (const system of systems) this.gdal.call("OSRDestroySpatialReference", system);
        return transformation;
      });
      targets.set(to.wkt, made);
    }
    return targets.get(to.wkt)!;
  }
}
