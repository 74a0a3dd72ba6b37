import type { Arg } from "../define.ts";
import { Lacking } from "../scope.ts";

const LEAD = "[,] [with|using|by|via|make|create|build|calculate|compute] [a|an|the]";

interface Refusals {
  /** Add these to the operation's phrases. They fit any request that names such a method, and never make a plan. */
  phrases: string[];
  /** Wrap the first argument in this, and any other whose words could swallow the method's name. */
  guard: <Kind extends Arg<string, unknown, unknown>>(kind: Kind) => Kind;
}

/**
 * Declines by name the methods that an operation could be mistaken for. `methods` has the words for each by its name,
 * and `instead` says what there is.
 */
export function lacking(methods: Record<string, readonly string[]>, instead: string): Refusals {
  const entries = Object.entries(methods);
  const checked = (words: string): string => {
    const padded = ` ${words.toLowerCase()} `;
    const named = entries.find(([, others]) => others.some((other) => padded.includes(` ${other} `)));
    if (named && !/\.\w+"?$/.test(words)) throw new Lacking(`Mapsay has no ${named[0]}. ${instead}`);
    return words;
  };
  const anyOf = entries.map(([, words]) => `(${words.join("|")}) {input=${words[0]}}`).join("|");
  // Of the phrases that fail, the one with the most words of its own is reported, so the small words are spelled out.
  const phrase = `[{before}] ${LEAD} (${anyOf}) [raster|surface|map|density] [of|from|to|for] [{after}]`;
  return {
    phrases: [phrase, `…${phrase}`],
    guard(kind) {
      const bindEach = kind.bindEach?.bind(kind);
      return {
        ...kind,
        bind: (words, scope) => kind.bind(checked(words), scope),
        bindEach: bindEach && ((words, scope) => bindEach(checked(words), scope)),
      };
    },
  };
}
