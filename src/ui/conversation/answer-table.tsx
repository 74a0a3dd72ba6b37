import type { JSX } from "solid-js";
import { columnTexts, headingOf, isCutShort } from "../../assistant/table-text.ts";
import { isNumeric, type Value } from "../../engine/field.ts";
import { counted, figure } from "../../engine/wording.ts";
import type { AnswerTable } from "../../ops/answer.ts";

export const NO_VALUE = "no value";

/** A cell may be rounded or cut off, and gives its whole value on hovering. */
const inFull = (value: Value | undefined) => (typeof value === "object" ? undefined : value?.toString());

export function TableView({ table }: { table: AnswerTable }): JSX.Element {
  const { columns, rows, total } = table;
  const texts = columns.map((_, index) => columnTexts(table, index));
  return (
    <>
      <div class="table-scroll" role="group" aria-label={`Table ${table.name}`} tabindex="0">
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th scope="col" classList={{ figure: isNumeric(column) }} title={headingOf(column)}>
                  {headingOf(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr>
                {columns.map((column, index) => (
                  <td
                    classList={{ figure: isNumeric(column), null: texts[index]![at] === null }}
                    title={inFull(row[index])}
                  >
                    {texts[index]![at] ?? NO_VALUE}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {isCutShort(table) && (
        <p class="muted">
          {figure(rows.length)} of {counted(total, "row")}
        </p>
      )}
    </>
  );
}
