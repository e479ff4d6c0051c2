import type { Key, NamedKey } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { user32 } from '../native/ffi.js';
import { threadOf } from './hwnd.js';
import { type InputEvent, keyEvent } from './send-input.js';
import { type VirtualKey, virtualKeyOf } from './virtual-keys.js';

const BYTE = 0xff;
const BYTE_BITS = 8;
const NO_KEY = -1;
const DEAD_KEY = 0x80000000;
/** `VkKeyScanEx` gives these as bits 0, 1 and 2 of its high byte. */
const LAYOUT_MODIFIERS: readonly NamedKey[] = ['Shift', 'Control', 'Alt'];
const SHORTCUT_MODIFIER = /^(Control|Alt|Meta)/;
const TYPED_AS_KEY: Record<string, NamedKey> = { '\n': 'Enter', '\t': 'Tab' };

function press({ code, extended }: VirtualKey, down: boolean): InputEvent {
  // Qt, Chromium and games read the scan code too.
  const scanCode = user32.MapVirtualKeyExW(code, C.MAPVK_VK_TO_VSC, activeLayout());
  return keyEvent(code, scanCode, (extended ? C.KEYEVENTF_EXTENDEDKEY : 0) | (down ? 0 : C.KEYEVENTF_KEYUP));
}

/** One event for each UTF-16 unit. These pass by the layout, Caps Lock and dead keys. */
function unicode(character: string, down: boolean): InputEvent[] {
  const flags = C.KEYEVENTF_UNICODE | (down ? 0 : C.KEYEVENTF_KEYUP);
  return character.split('').map((unit) => keyEvent(0, unit.charCodeAt(0), flags));
}

/** Each thread has its own layout. */
function activeLayout(): number {
  return user32.GetKeyboardLayout(threadOf(user32.GetForegroundWindow()));
}

/** Turns keys and text into input events, and remembers which keys are down. */
export class Keyboard {
  readonly #held = new Map<string, InputEvent[]>();

  eventsOf(key: Key, down: boolean): InputEvent[] {
    const id = 'name' in key ? key.name : key.character;
    // The layout may have changed since the key went down.
    const release = this.#held.get(id) ?? this.#translate(key, false);
    if (down) this.#held.set(id, release);
    else this.#held.delete(id);
    return down ? this.#translate(key, true) : release;
  }

  eventsOfText(text: string): InputEvent[] {
    return [...text.replace(/\r\n?/g, '\n')].flatMap((character) => {
      const name = TYPED_AS_KEY[character];
      if (name) return [true, false].map((down) => press(virtualKeyOf(name), down));
      return character.split('').flatMap((unit) => [...unicode(unit, true), ...unicode(unit, false)]);
    });
  }

  /** Lets go of every key that is still down. */
  releaseAll(): InputEvent[] {
    const events = [...this.#held.values()].reverse().flat();
    this.#held.clear();
    return events;
  }

  #translate(key: Key, down: boolean): InputEvent[] {
    if ('name' in key) return [press(virtualKeyOf(key.name), down)];
    const keys = this.#keysFor(key.character);
    if (!keys) return unicode(key.character, down);
    return (down ? keys : keys.reverse()).map((each) => press(each, down));
  }

  #keysFor(character: string): VirtualKey[] | undefined {
    const found = character.length === 1 ? user32.VkKeyScanExW(character.charCodeAt(0), activeLayout()) : NO_KEY;
    const isShortcut = [...this.#held.keys()].some((name) => SHORTCUT_MODIFIER.test(name));
    if (found === NO_KEY) {
      // Control+C copies under a Russian layout too: shortcuts go by the key's code, which is the capital letter's.
      return isShortcut && /^[a-z]$/i.test(character) ? [{ code: character.toUpperCase().charCodeAt(0) }] : undefined;
    }
    // A dead key, such as ^ on a German keyboard, would type nothing by itself.
    if (!isShortcut && user32.MapVirtualKeyExW(found & BYTE, C.MAPVK_VK_TO_CHAR, activeLayout()) >= DEAD_KEY)
      return undefined;
    const modifiers = LAYOUT_MODIFIERS.filter(
      (name, bit) => (found >> BYTE_BITS) & (1 << bit) && !this.#held.has(name),
    );
    return [...modifiers.map(virtualKeyOf), { code: found & BYTE }];
  }
}
