import { createStore } from "solid-js/store";

export type LayerStatus = { state: "loading" } | { state: "ready" } | { state: "failed"; reason: string };

const [statuses, setStatuses] = createStore<Record<string, LayerStatus | undefined>>({});

/** How far the map has come with a layer. It lives apart from the map so that reading it loads no MapLibre. */
export const statusOf = (id: string): LayerStatus | undefined => statuses[id];

export const setStatus = (id: string, status: LayerStatus | undefined): void => setStatuses({ [id]: status });
