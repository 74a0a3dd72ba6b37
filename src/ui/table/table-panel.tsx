import Funnel from "lucide-solid/icons/funnel";
import X from "lucide-solid/icons/x";
import { createEffect, createMemo, createSignal, For, type JSX, on, Show } from "solid-js";
import { counted, figure } from "../../engine/wording.ts";
import type { Project } from "../../project/project.ts";
import { workerClient } from "../../table/table-client.ts";
import { TableState } from "../../table/table-state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { openTable } from "./open-table.ts";
import { TableGrid } from "./table-grid.tsx";
import "./table.css";

/** The attribute table of one dataset, along the bottom of the map. */
export default function TablePanel(props: { id: string; project: Project; workspace: Workspace }): JSX.Element {
  const { project, workspace } = props;
  const [tries, setTries] = createSignal(0);
  const dataset = () => workspace.dataset(props.id);
  const version = createMemo(() => dataset() && JSON.stringify([props.id, dataset()!.stamp, dataset()!.facts]));
  const table = createMemo(
    on([version, tries], () => {
      const input = workspace.input(props.id);
      return input && new TableState(workerClient(), project, input);
    }),
  );
  createEffect(
    on(
      () => project.selection,
      (selection) => selection && openTable(selection.id),
      { defer: true },
    ),
  );
  const opener = document.activeElement as HTMLElement | null;
  const close = () => {
    openTable(undefined);
    opener?.focus();
  };

  return (
    <section class="table-panel panel" aria-label="Attribute table">
      <header>
        <h2 title={props.id}>{dataset()?.name ?? props.id}</h2>
        <Show when={table()?.rows && table()} keyed>
          {(open) => <Tally table={open} />}
        </Show>
        <button class="icon-button" aria-label="Close the table" title="Close the table" onClick={close}>
          <X />
        </button>
      </header>
      <Show
        when={table()}
        keyed
        fallback={
          <p class="table-message muted" role="status">
            {workspace.state.pending > 0 ? "Reading…" : "Its file is gone or cannot be read. Put it back to see it."}
          </p>
        }
      >
        {(open) => <Body table={open} onRetry={() => setTries(tries() + 1)} />}
      </Show>
    </section>
  );
}

function Tally(props: { table: TableState }): JSX.Element {
  const { table } = props;
  const none = () => table.selected.length === 0;
  const words = () => {
    const [shown, all] = [table.rows?.count ?? 0, figure(table.count)];
    if (none()) return shown === table.count ? counted(shown, "row") : `${figure(shown)} of ${all} shown`;
    const selected = `${figure(table.selected.length)} of ${all} selected`;
    const hidden = table.hiddenSelected;
    const parts = [hidden > 0 ? `${selected} (${figure(hidden)} hidden by the filter)` : selected];
    return [...parts, ...(shown === table.count ? [] : [`${figure(shown)} shown`])].join(" · ");
  };
  return (
    <>
      <p class="table-tally muted" role="status">
        {words()}
      </p>
      <div class="table-actions">
        <button
          class="chip"
          aria-pressed={table.selectedOnly}
          disabled={none()}
          onClick={() => table.showSelectedOnly(!table.selectedOnly)}
        >
          Selected only
        </button>
        <button
          class="chip"
          title="Select all the rows that are shown"
          disabled={!table.rows?.count || table.busy}
          onClick={() => table.selectShown()}
        >
          Select all
        </button>
        <button class="chip" aria-label="Clear the selection" disabled={none()} onClick={() => table.clearSelection()}>
          Clear
        </button>
      </div>
    </>
  );
}

function Body(props: { table: TableState; onRetry(): void }): JSX.Element {
  const { table } = props;
  return (
    <>
      <Show when={table.rows && (table.outsideFilter || table.hasTyped)}>
        <div class="table-filters">
          <Show when={table.outsideFilter}>
            {(filter) => (
              <button
                class="chip"
                aria-label={`Remove the filter: ${filter().text}`}
                title={filter().text}
                onClick={() => table.removeOutsideFilter()}
              >
                <Funnel />
                <span>{filter().text}</span>
                <X />
              </button>
            )}
          </Show>
          <Show when={table.hasTyped}>
            <button class="chip" onClick={() => table.clearBoxes()}>
              Clear the column filters <X />
            </button>
          </Show>
        </div>
      </Show>
      <Show
        when={table.rows}
        fallback={
          <Show when={table.failure} fallback={<p class="table-message muted">Reading…</p>}>
            <div class="table-message">
              <p class="notice danger" role="alert">
                {table.failure}
              </p>
              <button class="button" onClick={() => props.onRetry()}>
                Try again
              </button>
            </div>
          </Show>
        }
      >
        <div class="table-body">
          <TableGrid table={table} />
          <Show when={table.progress}>{(share) => <progress aria-label="Reading the column" value={share()} />}</Show>
          <Show when={table.rows?.count === 0}>
            <p class="table-none muted">{table.count === 0 ? "It has no rows." : "No row fits the filter."}</p>
          </Show>
        </div>
      </Show>
      <div id="table-problems" role="alert">
        <For each={[...table.problems.values()]}>{(problem) => <p class="notice">{problem}</p>}</For>
      </div>
    </>
  );
}
