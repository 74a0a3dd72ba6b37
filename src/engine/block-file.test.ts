import fc from "fast-check";
import { expect, test } from "vitest";
import { BlockCache, BlockFile } from "./block-file.ts";

const SIZE = 5 << 20;

test("files that outgrow the cache read back what was written, and zeros elsewhere", () => {
  const place = fc.integer({ min: 0, max: SIZE - 300_000 });
  const action = fc.record({
    which: fc.nat(1),
    at: place,
    length: fc.nat(300_000),
    byte: fc.nat(255),
    cut: fc.boolean(),
  });
  const property = fc.property(fc.array(action, { minLength: 15, maxLength: 30 }), (actions) => {
    const spilled = new Uint8Array(4 * SIZE);
    const spill = {
      read: (into, at) => into.set(spilled.subarray(at, at + into.length)),
      write: (bytes, at) => spilled.set(bytes, at),
      truncate() {},
    };
    const cache = new BlockCache(spill, 2);
    const pairs = [0, 1].map(() => ({ file: new BlockFile(cache), plain: new Uint8Array(SIZE) }));
    for (const [turn, { which, at, length, byte, cut }] of actions.entries()) {
      // From here on a copy that shares the first file's blocks is changed in its place.
      if (turn === 8) {
        pairs.unshift({ file: new BlockFile(cache), plain: pairs[0].plain.slice() });
        pairs[0].file.share(pairs[1].file);
      }
      const { file, plain } = pairs.at(-which);
      if (cut) file.truncate(at);
      else file.write(new Uint8Array(length).fill(byte), at);
      plain.fill(cut ? 0 : byte, at, cut ? SIZE : at + length);
    }
    for (const { file, plain } of pairs) {
      const borrowed = Buffer.concat(Array.from(file.borrowed(), (bytes) => bytes.slice()));
      for (const read of [borrowed, file.slice()]) expect(Buffer.compare(read, plain.subarray(0, file.size))).toBe(0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a reader that leaps through a large input fetches little more than it asks for", () => {
  const bytesAt = (start, end) => new Uint8Array(end - start).map((_, at) => (start + at) % 251);
  let fetched = 0;
  const read = (start, end) => ((fetched += end - start), bytesAt(start, end));
  const file = new BlockFile(new BlockCache({}), { size: 3e9, read });
  const check = (start, end) => expect(Buffer.compare(file.slice(start, end), bytesAt(start, end))).toBe(0);
  for (let at = 2.5e9; at < 2.52e9; at += 1e6) {
    check(at, at + 20_000);
    check(at + 20_000, at + 21_024);
  }
  expect(fetched).toBeLessThan(20 * 25_000);
  check(2.519e9 + 21_000, 2.519e9 + 50_000);
});
