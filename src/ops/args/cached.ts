// Reading one request compares the same words with the same folder thousands of times.

const MOST_KEPT = 50_000;

/** Works a thing out once for each text. */
export function cached<Value>(make: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (known.size > MOST_KEPT) known.clear();
    return known.get(text) ?? known.set(text, make(text)).get(text)!;
  };
}

/** Works a thing out once for each object, which must never change. */
export function cachedFor<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, make(key)).get(key)!;
}
