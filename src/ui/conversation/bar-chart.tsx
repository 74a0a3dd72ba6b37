import { axisY, barX, plot, ruleX, text } from "@observablehq/plot";
import { createEffect, createSignal, type JSX, onCleanup } from "solid-js";
import { columnTexts, headingOf, isCutShort } from "../../assistant/table-text.ts";
import { counted } from "../../engine/wording.ts";
import type { AnswerTable } from "../../ops/answer.ts";
import { NO_VALUE } from "./answer-table.tsx";

const FONT = 11.5;
/** About how wide one letter or digit is. */
const LETTER = 0.62 * FONT;
const GAP = 8;

const widthOf = (texts: readonly string[]) => LETTER * Math.max(...texts.map(({ length }) => length));

function draw(table: AnswerTable, width: number, bar: number): Element {
  const { label, figure } = table.chart!;
  const textsOf = (column: number) =>
    columnTexts(table, column).map((cell) => cell?.replaceAll(/\s+/g, " ") ?? NO_VALUE);
  const [names, figures] = [textsOf(label), textsOf(figure)];
  const sizes = table.rows.map((row) => Number(row[figure] ?? NaN));
  const finite = sizes.filter((size) => Number.isFinite(size));
  // Bars are placed by row, since two groups can have the same name.
  const rows = table.rows.map((_, index) => index);
  const y = (row: number) => row;
  const nameWidth = Math.min(widthOf(names) + LETTER, 0.38 * width);
  const figureWidth = widthOf(figures) + GAP;
  return plot({
    width,
    height: bar * rows.length,
    margin: 0,
    marginLeft: nameWidth + GAP,
    marginRight: figureWidth,
    style: { font: "inherit", fontSize: `${FONT}px`, fontVariantNumeric: "tabular-nums" },
    x: { axis: null, domain: finite.some(Boolean) ? [Math.min(0, ...finite), Math.max(0, ...finite)] : [0, 1] },
    y: { type: "band", domain: rows, label: null, paddingInner: 0.3, paddingOuter: 0.15, round: false },
    marks: [
      axisY({
        tickSize: 0,
        tickPadding: GAP,
        tickFormat: (row: number) => names[row]!,
        fontVariant: "normal",
        lineWidth: nameWidth / FONT / 1.1,
        textOverflow: "ellipsis",
      }),
      barX(
        rows.filter((row) => Number.isFinite(sizes[row])),
        {
          y,
          x: (row: number) => sizes[row],
          fill: "var(--accent)",
          rx: 2,
          title: (row: number) => `${names[row]}: ${figures[row]}`,
        },
      ),
      ruleX([0], { stroke: "var(--muted)", strokeOpacity: 0.5 }),
      text(rows, {
        y,
        text: (row: number) => figures[row],
        frameAnchor: "right",
        dx: figureWidth,
        fill: "var(--muted)",
      }),
    ],
  });
}

export default function BarChart({ table, bar }: { table: AnswerTable; bar: number }): JSX.Element {
  const [width, setWidth] = createSignal(0);
  const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width)));
  onCleanup(() => observer.disconnect());
  const holder = (<div aria-hidden="true" />) as HTMLElement;
  observer.observe(holder);
  // In the page's own text, the chart's names and figures would come as two loose lists.
  const shadow = holder.attachShadow({ mode: "open" });
  createEffect(() => width() > 0 && shadow.replaceChildren(draw(table, width(), bar)));
  const { label, figure } = table.chart!;
  const short = isCutShort(table) ? `, ${table.rows.length} of ${counted(table.total, "group")}` : "";
  const title = `${headingOf(table.columns[figure]!)} by ${headingOf(table.columns[label]!)}${short}`;
  return (
    <>
      <p class="muted" title={title}>
        {title}
      </p>
      <div class="bars" role="img" aria-label={`Bar chart of ${title}. The table has the same figures.`} tabindex="0">
        {holder}
      </div>
    </>
  );
}
