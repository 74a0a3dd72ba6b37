import type { Data } from "../../engine/engine.ts";
import type { Arg, JsonSchema } from "../define.ts";
import { Problem } from "../scope.ts";
import { crs, type CrsChoice } from "./crs.ts";

const LOCAL = "local UTM";

/** The system that numbers are in already. Where the data seems to lie says nothing about it, so that is not used. */
export function declaredCrs(about: string): Arg<string, CrsChoice, CrsChoice<Data>> {
  const any = crs(about);
  const options = ["WGS 84", "Web Mercator"];
  return {
    ...any,
    schema(scope) {
      const [code, named] = any.schema(scope)!.anyOf as [JsonSchema, { enum: string[] }];
      const others = named.enum.filter((value) => value !== LOCAL);
      return others.length > 0 ? { anyOf: [code, { type: "string", enum: others }] } : code;
    },
    control: () => ({ kind: "text", example: "EPSG:25832", options }),
    question: () => ({ text: `${about}? Give an EPSG code or a name.`, options }),
    bind: (words, scope) => any.bind(words, Object.create(scope, { args: { value: {} } }) as typeof scope),
    check(value, scope) {
      const choice = any.check(value, { ...scope, args: {} });
      if (choice.crs || choice.like) return choice;
      throw new Problem("The numbers do not show which UTM zone they are in. Name it, as in UTM zone 33N.");
    },
  };
}
