import { createEffect, createMemo, createSignal, For, type JSX, on, onCleanup, onMount, untrack } from "solid-js";
import { hasFid } from "../../engine/fids.ts";
import { isNumeric } from "../../engine/field.ts";
import { figure } from "../../engine/wording.ts";
import { PAGE_ROWS } from "../../table/table-rows.ts";
import type { TableState } from "../../table/table-state.ts";
import { ColumnHeader } from "./column-header.tsx";
import { columnWidth, range, reachOf, ROW_HEIGHT } from "./geometry.ts";

const HEAD_HEIGHT = 96;

const sameRange = (a: number[], b: number[]) => a[0] === b[0] && a.length === b.length;
const clamp = (value: number, most: number) => Math.max(0, Math.min(most, value));

/** The rows and columns that are in sight, in a pane that stays put while an empty box behind it scrolls. */
export function TableGrid(props: { table: TableState }): JSX.Element {
  const { table } = props;
  let scroller!: HTMLDivElement;
  const [size, setSize] = createSignal({ width: 0, height: 0 });
  /** How far the rows have moved up, in pixels. The scroll bar may be coarser than this. */
  const [offset, setOffset] = createSignal(0);
  const [left, setLeft] = createSignal(0);
  const [active, setActive] = createSignal<number>();
  let anchor = 0;

  const count = () => table.rows?.count ?? 0;
  const room = () => Math.max(0, size().height - HEAD_HEIGHT);
  const reach = createMemo(() => reachOf(count(), room()));
  const scale = () => (reach().bar ? reach().rows / reach().bar : 1);

  const gutter = 22 + 7 * figure(table.count).length;
  const sample = range(0, PAGE_ROWS - 1).flatMap((place) => table.rows?.at(place) ?? []);
  const widths = table.fields.map(({ name }, column) =>
    columnWidth(
      name,
      sample.map(({ cells }) => cells[column]!),
    ),
  );
  const edges = [0];
  for (const width of widths) edges.push(edges.at(-1)! + width);

  const places = createMemo(
    () => range(Math.floor(offset() / ROW_HEIGHT), Math.min(count() - 1, Math.floor((offset() + room()) / ROW_HEIGHT))),
    undefined,
    { equals: sameRange },
  );
  // One more on each side, so that Tab always has a next header to go to.
  const columns = createMemo(
    () => {
      const at = (x: number) => edges.findLastIndex((edge) => edge <= Math.max(0, x));
      return range(Math.max(0, at(left()) - 1), Math.min(widths.length - 1, at(left() + size().width) + 1));
    },
    undefined,
    { equals: sameRange },
  );
  const skipped = () => `${edges[columns()[0] ?? 0]}px`;

  function moveTo(pixels: number): void {
    scroller.scrollTop = setOffset(clamp(pixels, reach().rows)) / scale();
  }
  function bringIntoSight(place: number): void {
    moveTo(Math.min(place * ROW_HEIGHT, Math.max(offset(), (place + 1) * ROW_HEIGHT - room())));
  }
  function followBar(): void {
    setLeft(scroller.scrollLeft);
    const { scrollTop } = scroller;
    // The echo of `moveTo`, which must not round a scaled offset.
    if (Math.abs(scrollTop - offset() / scale()) < 1) return;
    setOffset(reach().bar - scrollTop < 1 ? reach().rows : clamp(scrollTop * scale(), reach().rows));
  }
  /** On a scaled bar the browser's own step would jump over rows. */
  function followWheel(event: WheelEvent): void {
    if (scale() === 1 || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const unit = [1, ROW_HEIGHT, room()][event.deltaMode]!;
    scroller.scrollLeft += event.deltaX * unit;
    moveTo(offset() + event.deltaY * unit);
  }

  onMount(() => {
    const observer = new ResizeObserver(() => setSize({ width: scroller.clientWidth, height: scroller.clientHeight }));
    setSize({ width: scroller.clientWidth, height: scroller.clientHeight });
    observer.observe(scroller);
    onCleanup(() => observer.disconnect());
  });
  createEffect(on(reach, () => moveTo(offset())));
  createEffect(
    on(
      () => table.rows,
      () => (moveTo(0), setActive(), (anchor = 0)),
    ),
  );
  createEffect(
    on(
      () => table.revealed,
      (place) => {
        if (place === undefined) return;
        setActive((anchor = place));
        const top = place * ROW_HEIGHT;
        if (top < offset() || top + ROW_HEIGHT > offset() + room()) moveTo(top - ROW_HEIGHT);
      },
    ),
  );
  createEffect(() => {
    const [inSight, across] = [places(), columns()];
    if (table.rows) untrack(() => table.look(inSight[0] ?? 0, inSight.at(-1) ?? 0, across));
  });

  function choose(place: number, event: MouseEvent | KeyboardEvent, toggle: boolean): void {
    setActive(place);
    if (event.shiftKey) table.pick(anchor, place, event.ctrlKey || event.metaKey ? "add" : "replace");
    else table.pick((anchor = place), place, toggle ? "toggle" : "replace");
  }

  function onKey(event: KeyboardEvent): void {
    if (event.target !== scroller || event.altKey || count() === 0) return;
    const control = event.ctrlKey || event.metaKey;
    const page = Math.max(1, Math.floor(room() / ROW_HEIGHT));
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const step = steps[event.key as keyof typeof steps] as number | undefined;
    const from = active() ?? Math.ceil(offset() / ROW_HEIGHT);
    if (step !== undefined) {
      const place = clamp(active() === undefined && Math.abs(step) === 1 ? from : from + step, count() - 1);
      bringIntoSight(place);
      if (control && !event.shiftKey) setActive(place);
      else choose(place, event, false);
    } else if (event.key === " " || event.key === "Enter") choose(from, event, event.key === " ");
    else if (control && event.key.toLowerCase() === "a") table.selectShown();
    else if (event.key === "Escape") table.clearSelection();
    else return;
    event.preventDefault();
  }

  function Row(row: { place: number }): JSX.Element {
    const { place } = row;
    const data = createMemo(() => table.rows?.at(place));
    return (
      <div
        role="row"
        id={`table-row-${place}`}
        classList={{ active: active() === place, waiting: !data() }}
        aria-rowindex={place + 2}
        aria-selected={data() !== undefined && hasFid(table.selected, data()!.fid)}
        onClick={(event) => choose(place, event, event.ctrlKey || event.metaKey)}
        onMouseDown={(event) => {
          // Shift would also mark the text in between.
          if (!event.shiftKey) return;
          event.preventDefault();
          scroller.focus();
        }}
      >
        <div role="rowheader" class="table-gutter" aria-colindex="1">
          {figure(place + 1)}
        </div>
        <For each={columns()}>
          {(column) => {
            const text = () => data()?.cells[column];
            return (
              <div
                role="gridcell"
                aria-colindex={column + 2}
                classList={{ number: isNumeric(table.fields[column]!), missing: text() === null }}
                style={{ width: `${widths[column]}px` }}
                title={text() ?? undefined}
              >
                {text() === null ? "null" : text()}
              </div>
            );
          }}
        </For>
      </div>
    );
  }

  return (
    <div
      ref={(element) => (scroller = element)}
      class="table-grid"
      role="grid"
      tabindex="0"
      aria-label={`Rows of ${table.dataset.name}`}
      aria-description="The arrows select. Shift extends, Control only moves, and Space adds or removes a row."
      aria-multiselectable="true"
      aria-busy={table.busy}
      aria-rowcount={count() + 1}
      aria-colcount={widths.length + 1}
      aria-activedescendant={places().includes(active()!) ? `table-row-${active()}` : undefined}
      style={{ "--gutter": `${gutter}px`, "--skipped": skipped(), "--row": `${ROW_HEIGHT}px` }}
      onScroll={followBar}
      on:wheel={{ handleEvent: followWheel, passive: false }}
      onKeyDown={onKey}
    >
      <div
        class="table-extent"
        style={{ width: `${gutter + edges.at(-1)!}px`, height: `calc(100% + ${reach().bar}px)` }}
      >
        <div class="table-pane" style={{ height: `${size().height}px` }}>
          <div role="row" class="table-head" aria-rowindex="1" style={{ height: `${HEAD_HEIGHT}px` }}>
            <div role="columnheader" class="table-gutter" aria-colindex="1">
              <span class="unseen">Row</span>
            </div>
            <For each={columns()}>
              {(column) => <ColumnHeader table={table} column={column} width={widths[column]!} />}
            </For>
          </div>
          <div role="rowgroup" class="table-rows" style={{ top: `${-(offset() % ROW_HEIGHT)}px` }}>
            <For each={places()}>{(place) => <Row place={place} />}</For>
          </div>
        </div>
      </div>
    </div>
  );
}
