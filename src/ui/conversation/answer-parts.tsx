import { For, type JSX, lazy, Show } from "solid-js";
import type { PlanCard } from "../../assistant/plan-card.ts";
import type { Mapsay } from "../start.ts";
import { TableView } from "./answer-table.tsx";
import { SaveButtons } from "./save-buttons.tsx";

const BarChart = lazy(() => import("./bar-chart.tsx"));

/** The height of one bar. The chart's room is kept while Plot loads, so that nothing jumps. */
const BAR = 22;
const BARS_IN_SIGHT = 8;

/** A figure and its unit, which a line must not break between. */
const AMOUNT = /(\d[\d,.]* (?:k?m²?|ha|ft|mi)(?![\p{L}\p{N}]))/u;

const unbroken = (text: string) =>
  text.split(AMOUNT).map((part, index) => (index % 2 ? <span class="amount">{part}</span> : part));

export function Sentences(props: { card: PlanCard }): JSX.Element {
  const texts = () => props.card.state.answers?.flatMap(({ text }) => text ?? []);
  return <For each={texts()}>{(text) => <p class="answer">{unbroken(text)}</p>}</For>;
}

export function AnswerTables(props: { card: PlanCard; app: Mapsay; canSave: boolean }): JSX.Element {
  const tables = () => props.card.state.answers?.flatMap(({ table }) => (table?.rows.length ? table : []));
  return (
    <For each={tables()}>
      {(table) => (
        <div class="answer-table">
          <Show when={table.chart && table.rows.length > 1}>
            <div
              class="chart"
              classList={{ long: table.rows.length > BARS_IN_SIGHT }}
              style={{ "--bars": `${BAR * table.rows.length}px` }}
            >
              <BarChart table={table} bar={BAR} />
            </div>
          </Show>
          <TableView table={table} />
          <Show when={props.canSave}>
            <SaveButtons table={table} card={props.card} app={props.app} />
          </Show>
        </div>
      )}
    </For>
  );
}
