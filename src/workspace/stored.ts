import { get, set } from "idb-keyval";

export interface Stored<Value> {
  load(): Promise<Value>;
  save(value: Value): Promise<void>;
}

/** One value that the browser keeps between visits, wrapped with the version of its format. */
export function stored<Value>(key: string, version: number, empty: Value): Stored<Value> {
  const read = (): Promise<{ version: number; value: Value } | undefined> => get(key);
  return {
    async load() {
      const record = await read();
      return record?.version === version ? record.value : empty;
    },
    async save(value) {
      // A tab that still runs an older release must not overwrite what a newer one stored.
      if (((await read())?.version ?? 0) <= version) await set(key, { version, value });
    },
  };
}
