import { type BindScope, Problem } from "../scope.ts";
import { bindSource } from "./bind-source.ts";
import type { DatasetArg } from "./dataset.ts";
import { distance } from "./distance.ts";
import { matchesOf } from "./look-up.ts";
import { namesOwnFile } from "./own-file.ts";
import { findSource } from "./sources.ts";

const PLACED =
  /^(.+?) (?:(?:is|are)(?: there)? |(?:lies?|falls?|runs?|lying|falling) )?(?:(?:(within|(?:less|closer) than)|(?:more|farther|further) than|beyond) (.+?) (?:away )?(?:of|from|to)|(in|inside(?: of)?|within)|outside(?: of)?|not (?:in|inside|within)) (.+)$/i;
/** "The parcels that are in the park" are whole parcels. */
const WHOLE = /\b(that|which|entirely|wholly|completely|fully|partly|partially|not)$/i;
const TOTAL_SIZE = /^(the )?((total|combined|summed|sum of( the)?) )?(\$?length|\$?area|size)$/i;

function partsOf(words: string, scope: BindScope): string {
  const [, what = "", near, reach, inside, place = ""] = PLACED.exec(words) ?? [];
  const input =
    what &&
    !WHOLE.test(what) &&
    findSource(
      bindSource(what, ({ kind }) => kind === "vector", scope, false),
      scope,
    );
  if (!input || namesOwnFile(place, input) || /^(each|every) /i.test(place))
    throw new Problem(`There is no dataset called "${words}".`);
  const by = bindSource(
    place,
    ({ kind, geometry }) => (reach ? kind === "vector" : geometry === "polygon"),
    scope,
    false,
  );
  const area = reach ? scope.add({ op: "buffer", input: by, distance: distance("How far").bind(reach, scope) }) : by;
  return scope.add({ op: (near ?? inside) ? "clip" : "erase", input: input.ref, by: area });
}

/**
 * "How many km of road are within 100 m of the rivers" asks about parts of roads, so the layer is cut to the place
 * before it is measured. A phrase that can mean nothing else leaves the "of" in these words.
 */
export function withParts<Live>(arg: DatasetArg<Live>): DatasetArg<Live> {
  return {
    ...arg,
    bindEach(words, scope, others) {
      if (/^of /i.test(words)) return [partsOf(words.slice(3), scope)];
      // "Roads are in roads.zip" says which roads are meant.
      const name = words.replace(/ (is|are)( there)?(?= in .+\.\w+$)/i, "");
      const place = PLACED.exec(name)?.[5];
      if (place && matchesOf(name, scope).some(({ source }) => namesOwnFile(place, source)))
        return arg.bindEach!(name, scope);
      const isName = () => matchesOf(words, scope).some(({ cost }) => cost < 1);
      if (TOTAL_SIZE.test(others?.statistics ?? "") && place && !isName()) {
        const before = scope.steps.length;
        try {
          return [partsOf(words, scope)];
        } catch (error) {
          // "In the city" may be a field's value, and no place.
          if (!(error instanceof Problem) || scope.steps.length > before) throw error;
        }
      }
      return arg.bindEach!(words, scope);
    },
  };
}
