import type { BlockFile } from "../../engine/block-file.ts";

/** Lets a file whose encoding is unknown be listed. It is not worked on until the user has named the encoding. */
export const PROVISIONAL_ENCODING = "windows-1252";

export function* textOf(file: BlockFile, encoding: string, start = 0): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  for (const chunk of file.chunks(start)) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

export function isUtf8(file: BlockFile, start = 0): boolean {
  try {
    for (const _ of textOf(file, "utf-8", start));
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}
