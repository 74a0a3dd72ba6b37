import type { AddProtocolAction } from "maplibre-gl";
import type { TileClient } from "./tile-client.ts";

export const PROTOCOL = "mapsay";

/** `detail` is the colour of a picture, or the one feature whose shapes are wanted. */
export function tileAddress(key: number, form: "shapes" | "picture", detail: string | number = ""): string {
  return `${PROTOCOL}://${key}/${form}/${encodeURIComponent(detail)}/{z}/{x}/{y}`;
}

/** Answers MapLibre's requests for those addresses. */
export function tileProtocol(
  client: TileClient,
  onFailure: (key: number, error: unknown) => undefined,
): AddProtocolAction {
  return async ({ url }, { signal }) => {
    const [, , layer, form, detail, zoom, column, row] = url.split("/").map(decodeURIComponent);
    const key = Number(layer);
    const tile = [Number(zoom), Number(column), Number(row)] as const;
    const answer = client.ask<Uint8Array | Uint8ClampedArray | undefined>(
      key,
      (worker) =>
        form === "shapes"
          ? worker.shapes(key, tile, detail ? Number(detail) : undefined)
          : worker.picture(key, tile, detail!),
      signal,
    );
    const bytes = await answer.catch((error: unknown) => onFailure(key, error));
    signal.throwIfAborted();
    if (form === "shapes") return { data: bytes?.slice().buffer ?? new ArrayBuffer(0) };
    const image = bytes ? new ImageData(bytes as ImageDataArray, Math.sqrt(bytes.length / 4)) : new ImageData(1, 1);
    return { data: await createImageBitmap(image, { premultiplyAlpha: "premultiply" }) };
  };
}
