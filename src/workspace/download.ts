import { Failure } from "../engine/failure.ts";
import { groupPaths } from "./entries.ts";
import { baseName, stemOf } from "./paths.ts";
import type { Workspace } from "./workspace.ts";

async function zipped(files: readonly File[]): Promise<Blob> {
  const { zipSync } = await import("fflate");
  const entries = await Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  // Stored, not compressed, so that the page does not stall.
  return new Blob([zipSync(Object.fromEntries(entries), { level: 0 })]);
}

/** Hands a copy to the browser, which saves it where the user likes. A dataset of several files, such as a shapefile, goes as one zip. */
export async function download(workspace: Workspace, path: string): Promise<void> {
  const parts = groupPaths(workspace.files.keys()).get(path) ?? [path];
  const files = parts.flatMap((part) => workspace.files.get(part) ?? []);
  if (files.length === 0) throw new Failure(`${path} is no longer in its folder. Run the request again.`);
  const name = files.length > 1 ? `${stemOf(path)}.zip` : baseName(path);
  const content = files.length > 1 ? await zipped(files) : files[0]!;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
