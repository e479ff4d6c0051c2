/** Turns the binding table into callable functions. Addresses and handles are numbers: Windows keeps them below 2^53. */
import type { Point } from '@paneproof/model';
import koffi, { type TypeObject } from 'koffi';
import { POINTER_SIZE, SCALARS } from '../bindings/c-types.js';
import { CALLBACKS, FUNCTIONS, type Signature } from '../bindings/functions.js';
import { STRUCTS, type StructName } from '../bindings/structs.js';
import { Struct, zeroedBytes } from './struct.js';

/** An address, a handle, memory of ours, or text to pass as UTF-16. */
export type Pointer = number | Buffer | string | { readonly address: number };

export type Argument<Type> = Type extends keyof typeof SCALARS
  ? number
  : Type extends 'POINT'
    ? Point
    : Type extends 'VARIANT'
      ? Buffer
      : Pointer;

export type Arguments<Types extends readonly unknown[]> = { -readonly [Index in keyof Types]: Argument<Types[Index]> };

/**
 * With few parameters, koffi leaves so little on its own stack that a system call can read past the end of it. The
 * caller clears the stack on 64-bit Windows, so parameters that the callee does not know are harmless.
 */
const LEAST_PARAMETERS = 6;
/** UI Automation runs whole providers on the calling thread; koffi's default for a background call is 128 KiB. */
const BACKGROUND_STACK_BYTES = 2 * 1024 * 1024;
const POINTER_BITS = 8 * POINTER_SIZE;

const VARIANT_BY_VALUE = koffi.struct({ bytes: koffi.array('uint8_t', STRUCTS.VARIANT.size, 'Typed') });
const POINT_BY_VALUE = koffi.struct({ x: 'int32_t', y: 'int32_t' });

/** Only in a process of the driver's own, and before any DLL is loaded: the setting is koffi's, for everyone. */
export function allowDeepBackgroundCalls(): void {
  koffi.config({ async_stack_size: BACKGROUND_STACK_BYTES });
}

function isScalar(type: string): type is keyof typeof SCALARS {
  return Object.hasOwn(SCALARS, type);
}

function koffiType(type: string, pointer: 'void *' | 'intptr_t'): string | TypeObject {
  if (type === 'void') return type;
  if (type === 'POINT') return POINT_BY_VALUE;
  if (type === 'VARIANT') return VARIANT_BY_VALUE;
  return isScalar(type) ? SCALARS[type] : pointer;
}

function padded(parameters: readonly string[]): string[] {
  return [...parameters, ...Array<string>(Math.max(0, LEAST_PARAMETERS - parameters.length)).fill('int')];
}

function toPointer(value: unknown): unknown {
  if (Buffer.isBuffer(value)) return value;
  if (typeof value === 'string') return Buffer.from(`${value}\0`, 'utf16le');
  const address = typeof value === 'number' ? value : (value as { address: number }).address;
  return address < 0 ? BigInt.asUintN(POINTER_BITS, BigInt(address)) : BigInt(address);
}

/** Chosen once for each parameter, since a read of a window makes tens of thousands of calls. */
function converterOf(type: string): (value: unknown) => unknown {
  if (isScalar(type)) return (value) => value ?? 0;
  if (type === 'VARIANT') return (value) => ({ bytes: value });
  return type === 'POINT' ? (value) => value : toPointer;
}

export interface NativeFunction {
  (...values: unknown[]): number;
  /** Runs on a thread of Node's pool. */
  background(...values: unknown[]): Promise<number>;
}

type KoffiFunction = ReturnType<ReturnType<typeof koffi.load>['func']>;

function wrap(native: KoffiFunction, parameters: readonly string[]): NativeFunction {
  const converters = parameters.map(converterOf);
  const convert = (values: unknown[]): unknown[] => converters.map((toNative, index) => toNative(values[index]));
  return Object.assign((...values: unknown[]) => Number(native(...convert(values))), {
    background: (...values: unknown[]) =>
      new Promise<number>((resolve, reject) => {
        const converted = convert(values);
        native.async(...converted, (error: unknown, result: number) => {
          // Using the arguments here keeps their buffers from being collected during the call.
          converted.length = 0;
          if (error) reject(error);
          else resolve(result);
        });
      }),
  });
}

/** The function at an address, such as a COM method. */
export function functionAt(address: number, [result, ...rest]: Signature): NativeFunction {
  const parameters = padded(rest);
  const prototype = koffi.proto(
    koffiType(result, 'intptr_t'),
    parameters.map((type) => koffiType(type, 'void *')),
  );
  return wrap(koffi.decode(BigInt(address), prototype), parameters);
}

/** A JavaScript function that Windows can call, until it is disposed. */
export function callback(
  [result, ...parameters]: Signature,
  body: (...values: number[]) => number | undefined,
): Disposable & { address: number } {
  const key = [result, ...parameters].join();
  const type =
    callbackTypes.get(key) ??
    koffi.pointer(
      koffi.proto(
        koffiType(result, 'intptr_t'),
        parameters.map((name) => koffiType(name, 'intptr_t')),
      ),
    );
  callbackTypes.set(key, type);
  const registered = koffi.register(body, type);
  return { address: Number(registered), [Symbol.dispose]: () => koffi.unregister(registered) };
}

/** koffi never frees a type. */
const callbackTypes = new Map<string, TypeObject>();

/** What an enumerating function, such as `EnumWindows`, hands to its callback. */
export function enumerate(kind: 'WNDENUMPROC' | 'MONITORENUMPROC', start: (each: Pointer) => void): number[] {
  const handles: number[] = [];
  using each = callback(CALLBACKS[kind], (handle = 0) => handles.push(handle) && 1);
  start(each);
  return handles;
}

/** A copy of memory that Windows owns. */
export function readMemory(address: number, length: number): Buffer {
  if (length === 0) return Buffer.alloc(0);
  const bytes: Uint8Array = koffi.decode(BigInt(address), 'uint8_t', length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, length);
}

export function readStruct<Name extends StructName>(name: Name, address: number): Struct<Name> {
  const struct = new Struct(name);
  readMemory(address, struct.bytes.length).copy(struct.bytes);
  return struct;
}

export function writeMemory(address: number, bytes: Uint8Array): void {
  koffi.encode(BigInt(address), 'uint8_t', bytes, bytes.length);
}

export function readPointer(address: number): number {
  return Number(koffi.decode.int64(BigInt(address)));
}

export function addressOf(bytes: Buffer): number {
  return Number(koffi.address(bytes));
}

/** What a function writes through a pointer to an address, a handle or an unsigned number. Zero if it writes nothing. */
export function outValue(fill: (target: Buffer) => void): number {
  const target = zeroedBytes(POINTER_SIZE);
  fill(target);
  return Number(target.readBigInt64LE());
}

type Libraries = typeof FUNCTIONS;
type Bound<Library> = {
  [Name in keyof Library]: Library[Name] extends readonly [string, ...infer Parameters]
    ? ((...values: Arguments<Parameters>) => number) & { background(...values: Arguments<Parameters>): Promise<number> }
    : never;
};

/** Binds each function on its first use, so that one which this Windows lacks matters only to its caller. */
function bind<Name extends keyof Libraries>(dll: Name): Bound<Libraries[Name]> {
  let library: ReturnType<typeof koffi.load> | undefined;
  const bound: Record<string, NativeFunction> = {};
  for (const [name, [result, ...rest]] of Object.entries<Signature>(FUNCTIONS[dll])) {
    const load = (): NativeFunction => {
      library ??= koffi.load(`${dll}.dll`);
      const parameters = padded(rest);
      const types = parameters.map((type) => koffiType(type, 'void *'));
      const value = wrap(library.func(name, koffiType(result, 'intptr_t'), types), parameters);
      Object.defineProperty(bound, name, { value });
      return value;
    };
    Object.defineProperty(bound, name, { get: load, configurable: true });
  }
  return bound as Bound<Libraries[Name]>;
}

export const advapi32 = bind('advapi32');
export const combase = bind('combase');
export const dwmapi = bind('dwmapi');
export const gdi32 = bind('gdi32');
export const kernel32 = bind('kernel32');
export const ole32 = bind('ole32');
export const oleaut32 = bind('oleaut32');
export const shcore = bind('shcore');
export const shell32 = bind('shell32');
export const uiautomationcore = bind('uiautomationcore');
export const user32 = bind('user32');
export const wtsapi32 = bind('wtsapi32');
