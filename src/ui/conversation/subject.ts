import { createSignal } from "solid-js";

/** The id of the dataset whose chip is in the request box. Choosing it again brings its suggestions back. */
export const [subjectId, setSubject] = createSignal<string | undefined>(undefined, { equals: false });
