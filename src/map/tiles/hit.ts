import type { Parts, Wanted } from "./parts.ts";

/** The feature at a place on the map's square: the nearest point or line within reach, else the top polygon. */
export function featureAt(parts: Parts, x: number, y: number, reach: number, wanted?: Wanted): number | undefined {
  let best: { id: number; rank: number } | undefined;
  for (const { ids, shift } of parts.search([x - reach, y - reach, x + reach, y + reach], wanted)) {
    for (const id of ids) {
      const { distance, inside } = measure(parts.paths(id), x - shift, y);
      const polygon = parts.kind(id) === "polygon";
      if (distance > reach && !(polygon && inside)) continue;
      // A polygon that is merely near comes last. It still counts, or one smaller than the pointer could not be hit.
      const rank = polygon ? reach + (inside ? 0 : distance) : distance;
      if (!best || rank <= best.rank) best = { id, rank };
    }
  }
  return best && parts.fid(best.id);
}

/** How far a place is from some paths, and whether it is inside them if they are rings. */
export function measure(paths: Float64Array[], x: number, y: number): { distance: number; inside: boolean } {
  let [nearest, inside] = [Infinity, false];
  for (const path of paths) {
    for (let i = 0; i < path.length; i += 2) {
      const before = Math.max(0, i - 2);
      const [ax, ay] = [path[before]! - x, path[before + 1]! - y];
      const [dx, dy] = [path[i]! - path[before]!, path[i + 1]! - path[before + 1]!];
      const share = Math.max(0, Math.min(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
      nearest = Math.min(nearest, (ax + share * dx) ** 2 + (ay + share * dy) ** 2);
      if (ay > 0 !== path[i + 1]! > y && ax - (ay * dx) / dy > 0) inside = !inside;
    }
  }
  return { distance: Math.sqrt(nearest), inside };
}
