import { linesOf } from "./wording.ts";

const texts = import.meta.glob<string>("./**/*.txt", { eager: true, query: "?raw", import: "default" });

/** The lines of each wordings file, by its name. */
export const WORDING_FILES: Record<string, string[]> = Object.fromEntries(
  Object.entries(texts).flatMap(([path, text]) =>
    path.startsWith("./wordings/") ? [[path.slice("./wordings/".length), linesOf(text)]] : [],
  ),
);

export const FILLERS: Record<string, string[]> = {};
for (const line of linesOf(texts["./fillers.txt"]!)) {
  const [, name, items] = /^(\w+):(.*)$/.exec(line)!;
  (FILLERS[name!] ??= []).push(...items!.split(" | ").map((item) => item.trim()));
}
