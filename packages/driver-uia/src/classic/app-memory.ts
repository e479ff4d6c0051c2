import { PaneproofError, type Rect } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS, STRUCTS_32 } from '../bindings/structs.js';
import { kernel32, outValue } from '../native/ffi.js';
import { type FieldOf, type Fields, Struct, textBuffer, textIn, toRect } from '../native/struct.js';
import { MOST_CHARACTERS_ASKED } from '../tree/content.js';
import { onScreen } from '../win32/displays.js';
import { Handle } from '../win32/handle.js';
import { pidOf } from '../win32/hwnd.js';
import { send } from './messages.js';

/** Room for the largest structure; the text follows it. */
const STRUCT_BYTES = 256;
const PAGE_BYTES = 4096;
const UNIT_BYTES = Uint16Array.BYTES_PER_ELEMENT;
/** How many characters are asked for at first, and by how much that grows for a longer text. */
const FIRST_ROOM = 1024;
const GROWTH = 8;
const ACCESS = C.PROCESS_VM_OPERATION | C.PROCESS_VM_READ | C.PROCESS_VM_WRITE | C.PROCESS_QUERY_LIMITED_INFORMATION;

type ItemStruct = keyof typeof STRUCTS_32;

/** Windows does not copy the structures of the common controls' messages, so they are put in the app's own memory. */
export class AppMemory implements Disposable {
  readonly #process: Handle;
  readonly #is32Bit: boolean;
  #address: number;
  /** How many characters fit after the structure. */
  #room = FIRST_ROOM;

  constructor(readonly hwnd: number) {
    const pid = pidOf(hwnd);
    if (!pid) throw new PaneproofError('STALE_REF', 'the control went away');
    this.#process = new Handle(kernel32.OpenProcess(ACCESS, 0, pid));
    this.#address = this.#allocate(this.#room);
    this.#is32Bit = outValue((target) => kernel32.IsWow64Process(this.#process, target)) !== 0;
    if (this.#address) return;
    this.#process[Symbol.dispose]();
    if (!pidOf(hwnd)) throw new PaneproofError('STALE_REF', 'the control went away');
    throw new PaneproofError(
      'ACCESS_DENIED',
      `process ${pid} does not let this one read its controls. If it runs as another user or elevated, run the tests in the same way.`,
    );
  }

  /** It changes when a text needs more room. */
  get address(): number {
    return this.#address;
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
    return this.#untilWhole((pszText, cchTextMax) => {
      const item = this.write(name, { ...fields, pszText, cchTextMax });
      send(this.hwnd, message, wParam, this.address);
      this.#read(this.address, item.bytes);
      // A control may point to text of its own, in place of copying it.
      return { item, text: this.#readText(item.get('pszText' as FieldOf<Name>)) };
    });
  }

  /** The text that `fill` has the control put at an address. A message that is not told the room needs `length`. */
  askText(fill: (address: number, room: number) => void, length = 0): string {
    this.#reserve(length + FIRST_ROOM);
    return this.#untilWhole((address, room) => {
      fill(address, room);
      return { text: this.#readText(address) };
    }).text;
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

  [Symbol.dispose](): void {
    this.#free();
    this.#process[Symbol.dispose]();
  }

  /** No message tells that it has cut a text, so one that comes near the end of the room is asked for again. */
  #untilWhole<Answer extends { text: string }>(ask: (address: number, room: number) => Answer): Answer {
    for (let room = FIRST_ROOM; ; room = Math.min(room * GROWTH, MOST_CHARACTERS_ASKED)) {
      this.#reserve(room);
      this.#write(this.address + STRUCT_BYTES, textBuffer(0));
      const answer = ask(this.address + STRUCT_BYTES, room);
      // An app that is not Unicode counts the room in bytes, of which a character may take two.
      if (answer.text.length < room / 2 - 1 || room === MOST_CHARACTERS_ASKED) return answer;
    }
  }

  #reserve(room: number): void {
    if (room <= this.#room) return;
    const address = this.#allocate(room);
    if (!address) throw new PaneproofError('STALE_REF', 'the control went away, or its app has run out of memory');
    this.#free();
    this.#address = address;
    this.#room = room;
  }

  #allocate(room: number): number {
    const size = STRUCT_BYTES + (room + 1) * UNIT_BYTES;
    return kernel32.VirtualAllocEx(this.#process, 0, size, C.MEM_COMMIT | C.MEM_RESERVE, C.PAGE_READWRITE);
  }

  #free(): void {
    kernel32.VirtualFreeEx(this.#process, this.address, 0, C.MEM_RELEASE);
  }

  /** A read fails as a whole if it runs into a page that is not there, so it is made a page at a time. */
  #readText(start: number): string {
    let text = '';
    while (text.length < MOST_CHARACTERS_ASKED) {
      const address = start + text.length * UNIT_BYTES;
      const units = Math.ceil((PAGE_BYTES - (address % PAGE_BYTES)) / UNIT_BYTES);
      const part = textIn(this.#read(address, Buffer.alloc(units * UNIT_BYTES)));
      text += part;
      if (part.length < units) break;
    }
    return text;
  }

  #write(address: number, bytes: Buffer): void {
    kernel32.WriteProcessMemory(this.#process, address, bytes, bytes.length, 0);
  }

  #read(address: number, bytes: Buffer): Buffer {
    kernel32.ReadProcessMemory(this.#process, address, bytes, bytes.length, 0);
    return bytes;
  }
}
