import type { Geos } from "./geos.ts";
import { roomFor } from "./slabs.ts";

const [POLYGON, MULTIPOLYGON] = [3, 6];

/**
 * The WKB of a flat polygon or multipolygon, or undefined for anything else. Its corners are copied ring by ring, where
 * GEOS's own writer passes each number through a C++ stream, which is slow.
 */
export function polygonWkb(geos: Geos, pointer: number): Uint8Array | undefined {
  const type = geos.call("GeomTypeId", pointer);
  if (type !== POLYGON && type !== MULTIPOLYGON) return undefined;
  if (geos.call("HasZ", pointer) || geos.call("HasM", pointer) || geos.call("isEmpty", pointer)) return undefined;
  const { module, out } = geos;
  const polygons = Array.from({ length: geos.call("GetNumGeometries", pointer) }, (_, index) => {
    const polygon = geos.call("GetGeometryN", pointer, index);
    const rings = [geos.call("GetExteriorRing", polygon)];
    for (let holes = geos.call("GetNumInteriorRings", polygon); rings.length <= holes;)
      rings.push(geos.call("GetInteriorRingN", polygon, rings.length - 1));
    return rings;
  });
  const corners = geos.call("GetNumCoordinates", pointer);
  const headers = polygons.reduce((sum, rings) => sum + 9 + 4 * rings.length, type === POLYGON ? 0 : 9);
  const wkb = roomFor(headers + 16 * corners);
  const room = module._malloc(16 * corners) >>> 0 || geos.fail();
  let at = 0;
  const put = (count: number) => {
    for (let shift = 0; shift < 32; shift += 8) wkb[at++] = count >>> shift;
  };
  const begin = (code: number, members: number) => {
    wkb[at++] = 1;
    put(code);
    put(members);
  };
  if (type === MULTIPOLYGON) begin(MULTIPOLYGON, polygons.length);
  for (const rings of polygons) {
    begin(POLYGON, rings.length);
    for (const ring of rings) {
      const sequence = geos.call("Geom_getCoordSeq", ring);
      geos.call("CoordSeq_getSize", sequence, out);
      const count = module.HEAPU32[out / 4]!;
      geos.call("CoordSeq_copyToBuffer", sequence, room, 0, 0);
      put(count);
      wkb.set(module.HEAPU8.subarray(room, room + 16 * count), at);
      at += 16 * count;
    }
  }
  module._free(room);
  return wkb;
}
