import { createEffect, createSignal, For, type JSX, on } from "solid-js";
import type { PlanCard } from "../../assistant/plan-card.ts";
import { isMeantByThem, type TableFormat } from "../../assistant/save-table.ts";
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
    isCutShort(table) && !movedOn() && conversation.turns.at(-1) === card && isMeantByThem(card, table);
  let row!: HTMLDivElement;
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
    [...row.closest(".turn")!.querySelectorAll(".output, [role=alert]")].at(-1)?.scrollIntoView({ block: "nearest" });
  };
  return (
    <div class="row" ref={(element) => (row = element)}>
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
