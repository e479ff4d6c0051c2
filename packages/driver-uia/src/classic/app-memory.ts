import { PaneproofError, type Rect } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS, STRUCTS_32 } from '../bindings/structs.js';
import { kernel32, outValue } from '../native/ffi.js';
import { type FieldOf, type Fields, Struct, textBuffer, textIn, toRect } from '../native/struct.js';
import { onScreen } from '../win32/displays.js';
import { Handle } from '../win32/handle.js';
import { pidOf } from '../win32/hwnd.js';
import { send } from './messages.js';

/** Room for the largest structure; the text follows it. */
const STRUCT_BYTES = 256;
const PAGE_BYTES = 4096;
export const LONGEST_TEXT = 1023;
const ACCESS = C.PROCESS_VM_OPERATION | C.PROCESS_VM_READ | C.PROCESS_VM_WRITE | C.PROCESS_QUERY_LIMITED_INFORMATION;

type ItemStruct = keyof typeof STRUCTS_32;

/** Windows does not copy the structures of the common controls' messages, so they are put in the app's own memory. */
export class AppMemory implements Disposable {
  readonly address: number;
  readonly #process: Handle;
  readonly #is32Bit: boolean;

  constructor(readonly hwnd: number) {
    const pid = pidOf(hwnd);
    if (!pid) throw new PaneproofError('STALE_REF', 'the control went away');
    this.#process = new Handle(kernel32.OpenProcess(ACCESS, 0, pid));
    const size = STRUCT_BYTES + textBuffer(LONGEST_TEXT).length;
    this.address = kernel32.VirtualAllocEx(this.#process, 0, size, C.MEM_COMMIT | C.MEM_RESERVE, C.PAGE_READWRITE);
    this.#is32Bit = outValue((target) => kernel32.IsWow64Process(this.#process, target)) !== 0;
    if (this.address) return;
    this.#process[Symbol.dispose]();
    if (!pidOf(hwnd)) throw new PaneproofError('STALE_REF', 'the control went away');
    throw new PaneproofError(
      'ACCESS_DENIED',
      `process ${pid} does not let this one read its controls. If it runs as another user or elevated, run the tests in the same way.`,
    );
  }

  get textAddress(): number {
    return this.address + STRUCT_BYTES;
  }

  /** Puts a structure at `address`, laid out as the app expects it. */
  write<Name extends ItemStruct>(name: Name, fields: Fields<Name>): Struct<Name> {
    const struct = new Struct(name, fields, (this.#is32Bit ? STRUCTS_32 : STRUCTS)[name]);
    this.#write(this.address, struct.bytes);
    return struct;
  }

  /** Sends a message that fills an item's structure and its text. */
  ask<Name extends ItemStruct>(
    message: number,
    wParam: number,
    name: Name,
    fields: Fields<Name>,
  ): { item: Struct<Name>; text: string } {
    const item = this.write(name, { ...fields, pszText: this.textAddress, cchTextMax: LONGEST_TEXT });
    this.clearText();
    send(this.hwnd, message, wParam, this.address);
    this.#read(this.address, item.bytes);
    // A control may point to text of its own, in place of copying it.
    return { item, text: this.readText(item.get('pszText' as FieldOf<Name>)) };
  }

  /** Sends a message that fills a RECT in the client area of `from`, whose first bytes may carry a parameter. */
  askRect(message: number, wParam: number, parameter = 0, from = this.hwnd): Rect | undefined {
    const rect = new Struct('RECT');
    rect.bytes.writeBigInt64LE(BigInt(parameter));
    this.#write(this.address, rect.bytes);
    if (!send(from, message, wParam, this.address)) return undefined;
    this.#read(this.address, rect.bytes);
    return onScreen(from, toRect(rect));
  }

  readIntegers(count: number): number[] {
    const numbers = new Int32Array(count);
    this.#read(this.address, Buffer.from(numbers.buffer));
    return [...numbers];
  }

  clearText(): void {
    this.#write(this.textAddress, textBuffer(0));
  }

  readText(address = this.textAddress): string {
    const bytes = textBuffer(LONGEST_TEXT);
    // A read fails as a whole if it runs into a page that is not there, so it is made a page at a time.
    const inPage = PAGE_BYTES - (address % PAGE_BYTES);
    this.#read(address, bytes.subarray(0, inPage));
    if (inPage < bytes.length) this.#read(address + inPage, bytes.subarray(inPage));
    return textIn(bytes);
  }

  [Symbol.dispose](): void {
    kernel32.VirtualFreeEx(this.#process, this.address, 0, C.MEM_RELEASE);
    this.#process[Symbol.dispose]();
  }

  #write(address: number, bytes: Buffer): void {
    kernel32.WriteProcessMemory(this.#process, address, bytes, bytes.length, 0);
  }

  #read(address: number, bytes: Buffer): Buffer {
    kernel32.ReadProcessMemory(this.#process, address, bytes, bytes.length, 0);
    return bytes;
  }
}
