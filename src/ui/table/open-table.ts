import { createSignal } from "solid-js";

/** The id of the dataset whose attribute table is open. */
export const [tableId, openTable] = createSignal<string>();
