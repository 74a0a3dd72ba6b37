import { createEffect, createSignal, For, type JSX, on } from "solid-js";
import type { PlanCard } from "../../assistant/plan-card.ts";
import type { TableFormat } from "../../assistant/save-table.ts";
import { isCutShort } from "../../assistant/table-text.ts";
import { figure } from "../../engine/wording.ts";
import type { AnswerTable } from "../../ops/answer.ts";
import type { Mapsay } from "../start.ts";
import { focusRequestBox } from "./focus.ts";
import { subjectId } from "./subject.ts";

const FORMATS: TableFormat[] = ["csv", "xlsx"];

export function SaveButtons({ table, card, app }: { table: AnswerTable; card: PlanCard; app: Mapsay }): JSX.Element {
  const { conversation } = app;
  const [saving, setSaving] = createSignal(false);
  // "Them" means this table's rows only until something else is said, or another layer is asked about.
  const [movedOn, setMovedOn] = createSignal(false);
  createEffect(on(subjectId, (id) => id && setMovedOn(true), { defer: true }));
  const canAskForAll = () =>
    isCutShort(table) &&
    !movedOn() &&
    conversation.turns.at(-1) === card &&
    card.state.steps.at(-1)?.op === "query" &&
    card.state.answers?.at(-1)?.table === table;
  const which = () => {
    if (canAskForAll()) return `all ${figure(table.total)} `;
    return isCutShort(table) ? `these ${figure(table.rows.length)} ` : "";
  };
  const save = async (format: TableFormat) => {
    if (saving()) return;
    if (canAskForAll()) {
      focusRequestBox();
      return conversation.submit(`save them as ${format.toUpperCase()}`);
    }
    setSaving(true);
    await app.saveTable(card, table, format);
    setSaving(false);
  };
  return (
    <div class="row">
      <For each={FORMATS}>
        {(format) => (
          <button
            class="button small"
            disabled={conversation.busy}
            aria-disabled={saving()}
            onClick={() => void save(format)}
          >
            Save {which()}as {format.toUpperCase()}
          </button>
        )}
      </For>
    </div>
  );
}
