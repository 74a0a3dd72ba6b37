// Looks words up among all the sources. What the folder gives is kept, and only the steps' results are searched afresh.
import type { Dataset } from "../../workspace/dataset.ts";
import { baseName } from "../../workspace/paths.ts";
import type { Scope, Source } from "../scope.ts";
import { cached, cachedFor } from "./cached.ts";
import { type Match, matchSource } from "./match-source.ts";
import { isKnown } from "./meanings/glossary.ts";
import { misspelt, respelt } from "./misspelt.ts";
import { folderSources } from "./sources.ts";
import { squashed, termsOf, unquoted, withoutArticle } from "./words.ts";

const plain = (text: string): string => text.normalize().toLowerCase();

/** The sources with the words as their path, as their file's name, and as a nickname. */
function spelt(words: string, sources: readonly Source[]): Source[][] {
  const wanted = new Set([unquoted(words), unquoted(withoutArticle(words))].map(plain));
  const nickname = squashed(withoutArticle(words));
  return [
    sources.filter(({ ref }) => wanted.has(plain(ref))),
    sources.filter(({ ref }) => wanted.has(plain(baseName(ref)))),
    sources.filter(({ dataset }) => dataset && dataset.facts.nicknames?.[nickname] === dataset.name),
  ];
}

const valueWords = cachedFor((fields: Source["fields"]) => [
  ...new Set(fields.flatMap(({ values = [] }) => values.flatMap((value) => value.toLowerCase().split(" ")))),
]);

function valuesLike(word: string, source: Source): { source: Source; spelling: string }[] {
  const said = word.toLowerCase();
  return valueWords(source.fields)
    .filter((spelling) => spelling === said || misspelt(said, spelling))
    .map((spelling) => ({ source, spelling }));
}

const inFolder = cachedFor((datasets: readonly Dataset[]) => {
  const sources = folderSources(datasets);
  return {
    spelt: cached((words) => spelt(words, sources)),
    matches: cached((words) => sources.flatMap((source) => matchSource(words, source))),
    valuesLike: cached((word) => sources.flatMap((source) => valuesLike(word, source))),
  };
});

const inResult = cachedFor((source: Source) => cached((words) => matchSource(words, source)));

export function exactly(words: string, { catalog, results }: Scope): readonly Source[] {
  const [paths, ...others] = inFolder(catalog.datasets).spelt(words);
  const [steps] = words.includes("$")
    ? spelt(
        words,
        results.flatMap((result) => result ?? []),
      )
    : [[]];
  return [paths!.concat(steps!), ...others].find((found) => found.length > 0) ?? [];
}

export const matchesOf = (words: string, { catalog, results }: Scope): Match[] =>
  inFolder(catalog.datasets)
    .matches(words)
    .concat(results.flatMap((result) => (result ? inResult(result)(words) : [])));

/** The words with each slip for a value of a fitting source put right. */
export function withValuesRespelt(
  words: string,
  fits: (source: Source) => boolean,
  { catalog, results }: Scope,
): string {
  return words.replaceAll(/\p{L}+/gu, (word) => {
    if (termsOf(word).every(isKnown)) return word;
    const made = results.flatMap((result) => (result ? valuesLike(word, result) : []));
    const alike = [...inFolder(catalog.datasets).valuesLike(word), ...made];
    return respelt(
      word,
      alike.flatMap(({ source, spelling }) => (fits(source) ? spelling : [])),
    );
  });
}
