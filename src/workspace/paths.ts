export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** With its closing slash, or empty. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** In lower case, without the dot. */
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";

export const withoutExtension = (path: string): string => path.replace(/\.[^./]+$/, "");

export const stemOf = (path: string): string => withoutExtension(baseName(path));

/** Any text as part of a file name that every system accepts. */
export function safeName(text: string): string {
  const name = text.normalize().replaceAll(/[^\p{L}\p{M}\p{N}_-]+/gu, "_");
  return name.replaceAll(/^[_-]+|_+$/g, "").slice(0, 100) || "result";
}
