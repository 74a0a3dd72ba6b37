/** Just enough of GGUF version 3 to write a small model with 8-bit weights. */

export type Metadata = Record<string, Buffer>;

export interface Tensor {
  name: string;
  /** Rows first, as in safetensors. */
  shape: number[];
  values: Float32Array;
}

const ALIGNMENT = 32;
const BLOCK = 32;
const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };
const TENSOR_TYPE = { f32: 0, q8: 8 };

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const typed = (type: number, ...parts: Buffer[]): Buffer => Buffer.concat([u32(type), ...parts]);
const list = (type: number, items: Buffer[]): Buffer =>
  typed(VALUE_TYPE.array, u32(type), u64(items.length), Buffer.concat(items));

export const value = {
  whole: (number: number): Buffer => typed(VALUE_TYPE.uint32, u32(number)),
  float: (number: number): Buffer => typed(VALUE_TYPE.float32, Buffer.from(Float32Array.of(number).buffer)),
  flag: (flag: boolean): Buffer => typed(VALUE_TYPE.boolean, Buffer.of(Number(flag))),
  text: (string: string): Buffer => typed(VALUE_TYPE.string, text(string)),
  texts: (strings: string[]): Buffer => list(VALUE_TYPE.string, strings.map(text)),
  wholes: (numbers: number[]): Buffer => list(VALUE_TYPE.int32, numbers.map(u32)),
};

/** The bits of the half float nearest to a number that is not negative. */
function halfFloat(number: number): number {
  const exponent = Math.max(Math.floor(Math.log2(number)), -14);
  return (exponent + 14) * 1024 + Math.round(number * 2 ** (10 - exponent));
}

/** Q8_0: each run of 32 values is one scale and 32 signed bytes. */
function quantize(values: Float32Array): Buffer {
  const out = Buffer.alloc((values.length / BLOCK) * (BLOCK + 2));
  for (let start = 0, at = 0; start < values.length; start += BLOCK) {
    let largest = 0;
    for (let i = start; i < start + BLOCK; i++) largest = Math.max(largest, Math.abs(values[i]));
    at = out.writeUInt16LE(halfFloat(largest / 127), at);
    for (let i = start; i < start + BLOCK; i++) out[at++] = largest && Math.round((values[i] * 127) / largest);
  }
  return out;
}

function padded(bytes: Buffer): Buffer {
  return Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);
}

export function encodeGguf(metadata: Metadata, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const header = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, encoded] of entries) header.push(text(key), encoded);

  const data: Buffer[] = [];
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    const matrix = shape.length === 2;
    const bytes = padded(matrix ? quantize(values) : Buffer.from(values.buffer, values.byteOffset, values.byteLength));
    header.push(text(name), u32(shape.length), ...shape.toReversed().map(u64));
    header.push(u32(matrix ? TENSOR_TYPE.q8 : TENSOR_TYPE.f32), u64(offset));
    data.push(bytes);
    offset += bytes.length;
  }
  return Buffer.concat([padded(Buffer.concat(header)), ...data]);
}
