import type { Rect } from '@paneproof/model';
import { type FieldType, type Layout, STRUCTS, type StructName } from '../bindings/structs.js';

const ACCESSORS: Record<
  FieldType,
  [(bytes: Buffer, at: number) => number, (bytes: Buffer, at: number, value: number) => void]
> = {
  i16: [(bytes, at) => bytes.readInt16LE(at), (bytes, at, value) => bytes.writeInt16LE(value, at)],
  u16: [(bytes, at) => bytes.readUInt16LE(at), (bytes, at, value) => bytes.writeUInt16LE(value, at)],
  i32: [(bytes, at) => bytes.readInt32LE(at), (bytes, at, value) => bytes.writeInt32LE(value, at)],
  u32: [(bytes, at) => bytes.readUInt32LE(at), (bytes, at, value) => bytes.writeUInt32LE(value >>> 0, at)],
  i64: [
    (bytes, at) => Number(bytes.readBigInt64LE(at)),
    (bytes, at, value) => bytes.writeBigInt64LE(BigInt(value), at),
  ],
  f64: [(bytes, at) => bytes.readDoubleLE(at), (bytes, at, value) => bytes.writeDoubleLE(value, at)],
};

export type FieldOf<Name extends StructName> = keyof (typeof STRUCTS)[Name]['fields'] & string;
export type Fields<Name extends StructName> = Partial<Record<FieldOf<Name>, number>>;

/** From Node's pool. V8 would have to move a small buffer of its own off the heap before Windows could write to it. */
export function zeroedBytes(size: number): Buffer {
  return Buffer.allocUnsafe(size).fill(0);
}

/** A C structure in a buffer, zeroed but for the fields that are given. */
export class Struct<Name extends StructName> {
  readonly bytes: Buffer;
  readonly #layout: Layout;

  constructor(name: Name, values: Fields<Name> = {}, layout: Layout = STRUCTS[name]) {
    this.#layout = layout;
    this.bytes = zeroedBytes(layout.size);
    for (const [field, value] of Object.entries<number | undefined>(values)) {
      const [offset, type] = this.#field(field);
      ACCESSORS[type][1](this.bytes, offset, value ?? 0);
    }
  }

  get(field: FieldOf<Name>): number {
    const [offset, type] = this.#field(field);
    return ACCESSORS[type][0](this.bytes, offset);
  }

  #field(name: string): Layout['fields'][string] {
    const field = this.#layout.fields[name];
    if (!field) throw new Error(`The layout lacks ${name}.`);
    return field;
  }
}

export function toRect(rect: Struct<'RECT'>): Rect {
  const [x, y] = [rect.get('left'), rect.get('top')];
  return { x, y, width: rect.get('right') - x, height: rect.get('bottom') - y };
}

/** UTF-16 text up to its terminating zero. */
export function textIn(bytes: Buffer): string {
  const text = bytes.toString('utf16le');
  const end = text.indexOf('\0');
  return end < 0 ? text : text.slice(0, end);
}

/** Room for this many UTF-16 units and a terminating zero. */
export function textBuffer(length: number): Buffer {
  return Buffer.alloc((length + 1) * Uint16Array.BYTES_PER_ELEMENT);
}
