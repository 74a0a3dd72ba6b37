import ArrowDown from "lucide-solid/icons/arrow-down";
import ArrowUp from "lucide-solid/icons/arrow-up";
import { createEffect, createMemo, type JSX, on, onCleanup, Show } from "solid-js";
import type { FieldType } from "../../engine/field.ts";
import type { TableState } from "../../table/table-state.ts";
import { Histogram } from "./histogram.tsx";

const TYPING_PAUSE = 400;

const HINTS: Record<FieldType, string> = {
  text: "contains…",
  integer: "> 5, 3..9",
  real: "> 5, 3..9",
  blob: "> 5, 3..9",
  boolean: "true, false",
  date: "> 2024-05",
  datetime: "> 2024-05",
};

/** A column's name, which sorts it, its histogram and its filter box. */
export function ColumnHeader(props: { table: TableState; column: number; width: number }): JSX.Element {
  const { table, column } = props;
  const { name, type } = table.fields[column]!;
  const sort = () => (table.sort?.column === column ? table.sort : undefined);
  const typed = createMemo(() => table.typed(column));
  const wrong = () => table.problems.has(column);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const apply = () => {
    clearTimeout(timer);
    table.type(column, box.value);
  };
  const box = (
    <input
      class="input"
      classList={{ filled: typed().trim() !== "" }}
      aria-label={`Filter ${name}`}
      aria-invalid={wrong()}
      aria-describedby={wrong() ? "table-problems" : undefined}
      placeholder={HINTS[type]}
      autocomplete="off"
      spellcheck={false}
      onInput={() => {
        clearTimeout(timer);
        timer = setTimeout(apply, TYPING_PAUSE);
      }}
      onChange={apply}
      onKeyDown={(event) => {
        if (event.key === "Escape") event.currentTarget.value = "";
        if (event.key === "Escape" || event.key === "Enter") apply();
      }}
    />
  ) as HTMLInputElement;
  createEffect(on(typed, (text) => (box.value = text)));
  onCleanup(() => clearTimeout(timer));

  return (
    <div
      role="columnheader"
      aria-label={name}
      aria-colindex={column + 2}
      aria-sort={sort() && (sort()!.descending ? "descending" : "ascending")}
      style={{ width: `${props.width}px` }}
    >
      <button aria-label={`Sort by ${name}`} title={`${name} (${type})`} onClick={() => table.sortBy(column)}>
        <span>{name}</span>
        <Show when={sort()}>{(now) => <>{now().descending ? <ArrowDown /> : <ArrowUp />}</>}</Show>
      </button>
      <Histogram profile={table.profile(column)} />
      {box}
    </div>
  );
}
