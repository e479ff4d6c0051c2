import type { ErrorCode } from '../errors.js';
import type { Point } from '../geometry.js';
import type { Key } from '../keys.js';
import type { NativeWindow } from '../live-element.js';
import type { RegistryValue } from '../state/registry.js';

export type MouseButton = 'left' | 'middle' | 'right';

export interface Refusal {
  code: ErrorCode;
  message: string;
}

/** Real pointer and key events. Each resolves once the window system has taken it. */
export interface InputDriver {
  /** Why input would be dropped, such as a locked desktop or an elevated `target`; nothing if it would arrive. */
  obstacle(target: NativeWindow | undefined, signal: AbortSignal): Promise<Refusal | undefined>;
  pointerPosition(signal: AbortSignal): Promise<Point>;
  /** The most milliseconds between two presses that an app on this desktop may take for a double click. */
  doubleClickTime(signal: AbortSignal): Promise<number>;
  movePointer(to: Point, signal: AbortSignal): Promise<void>;
  setButton(button: MouseButton, down: boolean, signal: AbortSignal): Promise<void>;
  /** During a drag: whether it is known that what is under the pointer would not take the drop. */
  refusesDrop(signal: AbortSignal): Promise<boolean>;
  /** In whole notches; positive is right and down. */
  turnWheel(dx: number, dy: number, signal: AbortSignal): Promise<void>;
  /** A character's key comes with the modifiers that the layout needs for it. */
  setKey(key: Key, down: boolean, signal: AbortSignal): Promise<void>;
  /** Types exactly this text on any layout; `\n` is Enter and `\t` is Tab. */
  typeText(text: string, signal: AbortSignal): Promise<void>;
}

/** What was copied, in one format. Only the platform that made it knows what `format` and `layout` mean. */
export interface ClipboardEntry {
  format: string;
  /** How the bytes are to be taken, where the format alone does not say. */
  layout?: { type: string; bits: number };
  data: Uint8Array;
}

export interface ClipboardDriver {
  /** Empty if the clipboard holds no text. */
  read(signal: AbortSignal): Promise<string>;
  write(text: string, signal: AbortSignal): Promise<void>;
  clear(signal: AbortSignal): Promise<void>;
  /** All that it holds, pictures and formatting included. */
  readAll(signal: AbortSignal): Promise<ClipboardEntry[]>;
  writeAll(entries: readonly ClipboardEntry[], signal: AbortSignal): Promise<void>;
  /** What would be lost with this driver, where the one who copied has to serve it. */
  held?(): Promise<readonly ClipboardEntry[] | undefined>;
}

/**
 * The keys under HKEY_CURRENT_USER. A `key` is the names that lead down from there. Where the last of them is a
 * symbolic link, each method works on the link itself.
 */
export interface RegistryDriver {
  /** Its values and the names of its subkeys; nothing if there is no such key. */
  read(key: readonly string[]): Promise<{ link: boolean; values: RegistryValue[]; keys: string[] } | undefined>;
  /** Also makes the keys above it. */
  createKey(key: readonly string[]): Promise<void>;
  /** It must have no subkeys. */
  deleteKey(key: readonly string[]): Promise<void>;
  setValue(key: readonly string[], value: RegistryValue): Promise<void>;
  deleteValue(key: readonly string[], name: string): Promise<void>;
}
