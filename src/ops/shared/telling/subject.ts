import { counted, figure } from "../../../engine/wording.ts";
import type { Area } from "../../args/area.ts";
import type { Result, Source, Subject } from "../../scope.ts";

/** What some rows are to the user, who has never seen a name such as wells_filtered. */
export function subjectOf({ subject, dataset, origin, picked, name, ref }: Source): Subject {
  if (subject) return subject;
  if (dataset) return { name, which: [] };
  const which = picked && /^as \w+$/.test(picked) ? picked : `after step ${ref.replace("$step", "")}`;
  return { name: origin?.name ?? name, which: [which] };
}

export function narrowed(input: Source, which: string | undefined): Subject {
  const subject = subjectOf(input);
  return which ? { name: subject.name, which: [...subject.which, which] } : subject;
}

/** For a step that keeps some of its input's rows as they are. */
export const someOf = (input: Source, which: string | undefined): Partial<Result> => ({
  subject: narrowed(input, which),
  uncut: input.uncut,
  grouped: input.grouped,
});

/** For a step that keeps the parts of its input on one side of an area's edge. */
export function cutBy(input: Source, by: Area<Source, Source>, side: "inside" | "outside"): Subject {
  if (!("polygons" in by)) return narrowed(input, `${side} ${by.label}`);
  const area = subjectOf(by.polygons);
  if (!area.reach) return narrowed(input, `${side} ${sayRows(area)}`);
  const around = sayRows({ ...area, which: area.which.slice(0, -1) });
  return narrowed(
    input,
    side === "inside" ? `within ${area.reach} of ${around}` : `more than ${area.reach} from ${around}`,
  );
}

/** For a step that gives every row of its input these figures. */
export const withFigures = (input: Source, figures: readonly { name: string }[]): Partial<Result> => ({
  subject: subjectOf(input),
  grouped: { keys: [], figures: figures.map(({ name }) => name) },
});

const isPlural = (name: string) => /^[\p{L}_ -]+[^\Wsui\d]s$/iu.test(name);

const qualified = (words: string, { which }: Subject) => `${words} ${which.join(" and ")}`.trim();

/** "wells where depth is above 40" */
export const sayRows = (subject: Subject): string =>
  qualified(isPlural(subject.name) ? subject.name.replaceAll("_", " ") : subject.name, subject);

/** "the wells where depth is above 40" */
export const saySubject = (subject: Subject): string => `${isPlural(subject.name) ? "the " : ""}${sayRows(subject)}`;

/** "12 wells where depth is above 40", or "12 features of survey_2020" where the name is no plural. */
export function sayCount(count: number, subject: Subject, row: string): string {
  if (!isPlural(subject.name)) return qualified(`${counted(count, row)} of ${subject.name}`, subject);
  const many = subject.name.replaceAll("_", " ");
  const one = many.replace(/(?<!spec|ser)ies$/i, "y").replace(/(?<=sh|ch|ss|x)es$|(?<!ie)s$/i, "");
  return qualified(`${figure(count)} ${count === 1 ? one : many}`, subject);
}

export const thereAre = (count: number, subject: Subject, row: string): string =>
  `There ${count === 1 ? "is" : "are"} ${sayCount(count, subject, row)}`;

export const rowWord = ({ kind }: Source): string => (kind === "table" ? "row" : "feature");
