import { Failure, messageOf } from "../engine/failure.ts";
import { sidecarsOf } from "./entries.ts";
import type { Folder } from "./folder.ts";
import type { Workspace } from "./workspace.ts";

/** A finished result: its main file and any sidecars, by their paths in the workspace. */
export interface Output {
  path: string;
  files: Map<string, Blob>;
}

/** Keeps a copy of a file that is about to be replaced, and gives that copy. */
export type Backup = (file: File) => Promise<Blob>;

interface Change {
  path: string;
  folder: Folder;
  inner: string;
  before?: Blob;
  after?: File;
}

async function revert(changes: readonly Change[]): Promise<void> {
  for (const { folder, inner, before } of changes.toReversed()) {
    if (before) await folder.write(inner, before);
    else await folder.remove(inner).catch((error: Error) => error.name === "NotFoundError" || Promise.reject(error));
  }
}

/**
 * Writes all of a run's results or none, and gives the way to undo that. Only the paths in `replaceable` may exist
 * already; their old sidecars go too, or a stale one would describe the new file.
 */
export async function saveOutputs(
  workspace: Workspace,
  outputs: readonly Output[],
  replaceable: readonly string[],
  backup: Backup,
): Promise<() => Promise<void>> {
  await workspace.refresh();
  const existing = new Map(Array.from(workspace.files.keys(), (path) => [path.toLowerCase(), path]));
  const changes: Change[] = [];
  const record = (path: string, before?: Blob): Change => {
    const place = workspace.locate(path);
    if (!place) throw new Failure("Its folder was closed.");
    changes.push({ path, folder: place.mount.folder, inner: place.inner, before });
    return changes.at(-1)!;
  };
  try {
    for (const output of outputs) {
      const old = [output.path.toLowerCase(), ...sidecarsOf(output.path)].flatMap((path) => existing.get(path) ?? []);
      if (old.length > 0 && !replaceable.includes(output.path)) {
        throw new Failure(`${old[0]} appeared in the folder during the run.`);
      }
      for (const path of old) {
        const { folder, inner } = record(path, await backup(workspace.files.get(path)!));
        if (!output.files.has(path)) await folder.remove(inner);
      }
      // The main file comes last, so that it is never there without its sidecars.
      for (const [path, content] of [...output.files].toSorted(
        ([a], [b]) => +(a === output.path) - +(b === output.path),
      )) {
        const { folder, inner } = changes.find((change) => change.path === path) ?? record(path);
        await folder.write(inner, content);
      }
    }
  } catch (error) {
    await revert(changes).catch(() => {});
    await workspace.refresh();
    throw new Failure(
      `The result could not be saved. ${messageOf(error)} Check the folder and the disk, and try again.`,
    );
  }
  await workspace.refresh();
  for (const change of changes) change.after = workspace.files.get(change.path);

  return async () => {
    await workspace.refresh();
    const edited = changes.find(({ path, after }) => {
      const now = workspace.files.get(path);
      return now && (now.size !== after?.size || now.lastModified !== after.lastModified);
    });
    if (edited) throw new Failure(`${edited.path} has changed since the run, so it was left alone. Remove it by hand.`);
    await revert(changes);
    await workspace.refresh();
  };
}
