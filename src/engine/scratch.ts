const PREFIX = "scratch-";

/** A private folder in the browser's storage. A lock marks it as in use for as long as this page or worker lives. */
export async function scratchFolder(): Promise<FileSystemDirectoryHandle> {
  const name = PREFIX + crypto.randomUUID();
  await new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held(name))));
  return (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
}

/** Removes the folders of cancelled runs and closed tabs. */
export async function sweepScratch(): Promise<void> {
  const root = await navigator.storage.getDirectory();
  for (const name of await Array.fromAsync(root.keys())) {
    if (!name.startsWith(PREFIX)) continue;
    await navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
      // A file that the browser has not let go of yet is left for the next sweep.
      if (lock) await root.removeEntry(name, { recursive: true }).catch(() => {});
    });
  }
}
