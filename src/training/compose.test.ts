import { expect, test } from "vitest";
import { Composer } from "./compose.ts";
import { WORDING_FILES } from "./corpus.ts";
import { manifestOf } from "./describe.ts";
import { Random } from "./random.ts";
import { parseWording } from "./wording.ts";
import { Walk } from "../assistant/small-model/walk.ts";
import { splitWords } from "../assistant/small-model/words.ts";

const wordings = Object.values(WORDING_FILES).flat().map(parseWording);

function examples(seed) {
  const composer = new Composer(wordings, new Random(seed));
  return Array.from({ length: 1000 }, () => composer.next());
}

test("every training sketch is spelt with allowed answers, and read back unchanged", () => {
  const made = examples(7);
  const walk = new Walk(manifestOf("", made, wordings));
  for (const { steps, words } of made) {
    const answers = walk.answersFor(steps);
    const replayed = walk.replay(answers);
    expect(replayed.steps).toEqual(steps);
    const isAllowed = ({ symbols, from }, index) => {
      const place = answers[index] - walk.symbols.length;
      return place < 0 ? symbols.includes(answers[index]) : from >= 0 && place >= from && place < words.length;
    };
    expect(replayed.prompts.every(isAllowed), words.join(" ")).toBe(true);
  }
});

test("a seed gives the same examples again", () => {
  expect(examples(3)).toEqual(examples(3));
});

test("names and numbers are one word each", () => {
  const words = splitWords("Straßen_2.shp: depth>1,500, EPSG:4326.").map(({ text }) => text);
  expect(words).toEqual(["Straßen_2.shp", ":", "depth", ">", "1,500", ",", "EPSG:4326", "."]);
});
