import type { Engine } from "../../../engine/engine.ts";
import type { Field } from "../../../engine/field.ts";
import type { Layer } from "../../../engine/layer.ts";
import { quoted } from "../../../engine/sql.ts";
import { counted, figure } from "../../../engine/wording.ts";
import type { Outcome } from "../../define.ts";
import type { Source } from "../../scope.ts";
import { sayValue } from "../aggregate.ts";
import { noteLookalikes } from "../groups.ts";
import { loadTable, stored } from "../load-table.ts";
import { MOST_GROUPS } from "./rows-table.ts";
import { saySubject, subjectOf } from "./subject.ts";

const MOST_SAID = 20;

/** A field's different values, commonest first. */
export async function tellValueCounts(engine: Engine, input: Layer, source: Source, field: Field): Promise<Outcome> {
  const { duckdb, table } = await loadTable(engine, input, [field.name]);
  const column = quoted(field.name);
  const tallies = [
    ...duckdb.select(
      `SELECT ${stored(column, field.type)}, count(*) FROM ${table} WHERE ${column} IS NOT NULL
       GROUP BY ${column} ORDER BY 2 DESC, 1`,
    ),
  ];
  const different = tallies.length;
  const filled = tallies.reduce((sum, [, count]) => sum + Number(count), 0);
  const said = tallies
    .slice(0, MOST_SAID)
    .map(([value, count]) => `${sayValue(value!, field, true) || '""'} (${figure(Number(count))})`);
  noteLookalikes(
    engine,
    field.name,
    tallies.map(([value]) => value!),
  );
  const subject = subjectOf(source);
  const list = different > MOST_SAID ? `. The ${MOST_SAID} commonest: ` : different ? ": " : "";
  const gaps = filled < input.count ? ` It is empty in ${counted(input.count - filled, "row")}.` : "";
  return {
    answer: `${field.name} has ${counted(different, "different value")} in ${saySubject(subject)}${list}${said.join(", ")}.${gaps}`,
    table: {
      name: `${subject.name}_${field.name}_values`,
      columns: [
        { name: field.name, type: field.type },
        { name: /^count$/i.test(field.name) ? "rows" : "count", type: "integer" },
      ],
      rows: tallies.slice(0, MOST_GROUPS),
      total: different,
      ...(different > 1 && { chart: { label: 0, figure: 1 } }),
    },
  };
}
