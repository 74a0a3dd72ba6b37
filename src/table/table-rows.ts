import { createSignal } from "solid-js";
import type { TableClient } from "./table-client.ts";
import type { TableRow } from "./table-server.ts";

export const PAGE_ROWS = 50;
const MOST_PAGES = 20;

/** The rows in one order, fetched by the page and kept while they are near. */
export class TableRows {
  /** Set once the server holds another order. */
  outdated = false;
  private readonly pages = createSignal(new Map<number, TableRow[]>(), { equals: false });
  private wanted: number[] = [];
  private fetching = false;

  constructor(
    private readonly client: TableClient,
    readonly count: number,
    firstPage: TableRow[],
  ) {
    this.pages[0]().set(0, firstPage);
  }

  at(place: number): TableRow | undefined {
    return this.pages[0]().get(Math.floor(place / PAGE_ROWS))?.[place % PAGE_ROWS];
  }

  /** Fetches the rows in sight, then those around them. Pages that were scrolled past are never asked for. */
  async want(first: number, last: number): Promise<void> {
    const [top, bottom] = [Math.floor(first / PAGE_ROWS), Math.floor(last / PAGE_ROWS)];
    const inSight = Array.from({ length: bottom - top + 1 }, (_, index) => top + index);
    this.wanted = [...inSight, bottom + 1, top - 1].filter((page) => page >= 0 && page * PAGE_ROWS < this.count);
    if (this.fetching) return;
    this.fetching = true;
    while (this.missing() !== undefined) {
      await this.client.call(async (server) => {
        const page = this.missing();
        if (page !== undefined) this.keep(page, await server.page(page * PAGE_ROWS, PAGE_ROWS));
      });
    }
    this.fetching = false;
  }

  private missing(): number | undefined {
    return this.outdated ? undefined : this.wanted.find((page) => !this.pages[0]().has(page));
  }

  private keep(page: number, rows: TableRow[]): void {
    const pages = this.pages[0]().set(page, rows);
    for (const old of pages.keys()) if (pages.size > MOST_PAGES && !this.wanted.includes(old)) pages.delete(old);
    this.pages[1](pages);
  }
}
