/** Values that COM allocates: BSTRs, SAFEARRAYs and VARIANTs. Each `take…` copies one and frees it. */
import { VARIANT_TRUE, VT_ARRAY, VT_BOOL, VT_BSTR, VT_I4, VT_R8, VT_UNKNOWN } from '../bindings/constants.js';
import { Com } from './com.js';
import { oleaut32, readMemory, readStruct, writeMemory } from './ffi.js';
import { Struct } from './struct.js';

export type Value = boolean | number | string | number[];

export function bstr(text: string): Disposable & { address: number } {
  const address = oleaut32.SysAllocStringLen(text, text.length);
  return { address, [Symbol.dispose]: () => oleaut32.SysFreeString(address) };
}

function readBstr(address: number): string {
  return readMemory(address, oleaut32.SysStringLen(address) * Uint16Array.BYTES_PER_ELEMENT).toString('utf16le');
}

export function takeBstr(address: number): string {
  const text = readBstr(address);
  oleaut32.SysFreeString(address);
  return text;
}

function arrayAt(address: number): { data: number; length: number } {
  const header = readStruct('SAFEARRAY', address);
  return { data: header.get('pvData'), length: header.get('rgsabound[0].cElements') };
}

function readNumbers(address: number, Type: Int32ArrayConstructor | Float64ArrayConstructor): number[] {
  if (!address) return [];
  const { data, length } = arrayAt(address);
  return [...new Type(Uint8Array.from(readMemory(data, length * Type.BYTES_PER_ELEMENT)).buffer)];
}

export function takeIntegers(address: number): number[] {
  const numbers = readNumbers(address, Int32Array);
  if (address) oleaut32.SafeArrayDestroy(address);
  return numbers;
}

/** Has `fill` write a VARIANT, and gives its value. An object is lent to `fromObject`. Other types give nothing. */
export function takeVariant(
  fill: (target: Buffer) => void,
  fromObject?: (object: Com<'IUnknown'>) => Value | undefined,
): Value | undefined {
  const variant = new Struct('VARIANT');
  fill(variant.bytes);
  const type = variant.get('vt');
  // These are most of all values, and own nothing.
  if (type === VT_BOOL) return variant.get('boolVal') !== 0;
  if (type === VT_I4) return variant.get('lVal');
  if (type === VT_R8) return variant.get('dblVal');
  try {
    const address = variant.get('byref');
    if (type === VT_BSTR) return readBstr(address);
    if (type === (VT_ARRAY | VT_I4)) return readNumbers(address, Int32Array);
    if (type === (VT_ARRAY | VT_R8)) return readNumbers(address, Float64Array);
    return type === VT_UNKNOWN && address ? fromObject?.(new Com('IUnknown', address)) : undefined;
  } finally {
    oleaut32.VariantClear(variant.bytes);
  }
}

/** A VARIANT to pass in: empty, a boolean, an integer, a string or an array of integers. */
export function variantOf(value?: boolean | number | string | readonly number[]): Disposable & { bytes: Buffer } {
  const { bytes } = fillVariant(value);
  return { bytes, [Symbol.dispose]: () => oleaut32.VariantClear(bytes) };
}

function fillVariant(value: boolean | number | string | readonly number[] | undefined): Struct<'VARIANT'> {
  if (value === undefined) return new Struct('VARIANT');
  if (typeof value === 'boolean') return new Struct('VARIANT', { vt: VT_BOOL, boolVal: value ? VARIANT_TRUE : 0 });
  if (typeof value === 'number') return new Struct('VARIANT', { vt: VT_I4, lVal: value });
  // The variant takes the string over.
  if (typeof value === 'string') return new Struct('VARIANT', { vt: VT_BSTR, byref: bstr(value).address });
  const array = oleaut32.SafeArrayCreateVector(VT_I4, 0, value.length);
  writeMemory(arrayAt(array).data, new Uint8Array(Int32Array.from(value).buffer));
  return new Struct('VARIANT', { vt: VT_ARRAY | VT_I4, byref: array });
}
