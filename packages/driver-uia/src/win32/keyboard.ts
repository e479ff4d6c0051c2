import type { Key, Modifier, NamedKey } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { user32 } from '../native/ffi.js';
import { focusedWindow, threadOf } from './hwnd.js';
import { characterOf, heldModifiers } from './key-input.js';
import { type InputEvent, keyEvent } from './send-input.js';
import { type VirtualKey, virtualKeyOf } from './virtual-keys.js';

const BYTE = 0xff;
const BYTE_BITS = 8;
const NO_KEY = -1;
/** `VkKeyScanEx` gives these as bits 0, 1 and 2 of its high byte. */
const LAYOUT_MODIFIERS: readonly Modifier[] = ['Shift', 'Control', 'Alt'];
const SHORTCUT_MODIFIER = /^(Control|Alt|Meta)/;
/** AltGr is left out: Notepad, for one, takes it with some keys for a shortcut (leexgone/uiautomation-rs#113). */
const TYPING_MODIFIERS: readonly Modifier[][] = [[], ['Shift']];
/** Chinese, Japanese, Korean and Vietnamese. Their input methods compose other characters from letter keys. */
const IME_LANGUAGES = new Set([C.LANG_CHINESE, C.LANG_JAPANESE, C.LANG_KOREAN, C.LANG_VIETNAMESE]);
/** The bits of a layout's handle that hold its language. */
const PRIMARY_LANGUAGE = 0x3ff;
const TYPED_AS_KEY: Record<string, NamedKey> = { '\n': 'Enter', '\t': 'Tab' };

function press({ code, extended }: VirtualKey, down: boolean, layout: number): InputEvent {
  // Qt, Chromium and games read the scan code too.
  const flags = (extended ? C.KEYEVENTF_EXTENDEDKEY : 0) | (down ? 0 : C.KEYEVENTF_KEYUP);
  return keyEvent(code, scanCodeOf(code, layout), flags);
}

function scanCodeOf(code: number, layout: number): number {
  return user32.MapVirtualKeyExW(code, C.MAPVK_VK_TO_VSC, layout);
}

/** One event for each UTF-16 unit. These pass by the layout, Caps Lock and dead keys. */
function unicode(character: string, down: boolean): InputEvent[] {
  const flags = C.KEYEVENTF_UNICODE | (down ? 0 : C.KEYEVENTF_KEYUP);
  return character.split('').map((unit) => keyEvent(0, unit.charCodeAt(0), flags));
}

/** Each thread has its own layout. */
function activeLayout(): number {
  return user32.GetKeyboardLayout(threadOf(focusedWindow()));
}

/** The key that the layout has for a character, and the modifiers that go with it. */
function lookUp(character: string, layout: number): { code: number; modifiers: Modifier[] } | undefined {
  const found = character.length === 1 ? user32.VkKeyScanExW(character.charCodeAt(0), layout) : NO_KEY;
  if (found === NO_KEY) return undefined;
  return { code: found & BYTE, modifiers: LAYOUT_MODIFIERS.filter((_, bit) => (found >> BYTE_BITS) & (1 << bit)) };
}

/** Keys that type exactly this character. The layout is asked, since Caps Lock and dead keys change what they give. */
function keysThatType(character: string, layout: number): VirtualKey[] | undefined {
  const code = lookUp(character, layout)?.code;
  if (code === undefined) return undefined;
  const scanCode = scanCodeOf(code, layout);
  const modifiers = TYPING_MODIFIERS.find((each) => characterOf(code, scanCode, each, layout) === character);
  return modifiers && [...modifiers.map(virtualKeyOf), { code }];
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

  /** Types one character: with its keys where those are sure to give it, and otherwise as Unicode. */
  eventsOfCharacter(character: string): InputEvent[] {
    const layout = activeLayout();
    const name = TYPED_AS_KEY[character];
    const keys = name ? [virtualKeyOf(name)] : this.#canUseLayout(layout) && keysThatType(character, layout);
    if (!keys) return character.split('').flatMap((unit) => [...unicode(unit, true), ...unicode(unit, false)]);
    const downs = keys.map((key) => press(key, true, layout));
    return [...downs, ...keys.toReversed().map((key) => press(key, false, layout))];
  }

  /** Lets go of every key that is still down. */
  releaseAll(): InputEvent[] {
    const events = [...this.#held.values()].reverse().flat();
    this.#held.clear();
    return events;
  }

  /** A key that the test or the user holds down would change the text. Windows gives no layout for a console. */
  #canUseLayout(layout: number): boolean {
    const isPlain = layout !== 0 && !IME_LANGUAGES.has(layout & PRIMARY_LANGUAGE);
    return isPlain && this.#held.size === 0 && heldModifiers().length === 0;
  }

  #translate(key: Key, down: boolean): InputEvent[] {
    const layout = activeLayout();
    if ('name' in key) return [press(virtualKeyOf(key.name), down, layout)];
    const keys = this.#keysFor(key.character, layout);
    if (!keys) return unicode(key.character, down);
    return (down ? keys : keys.reverse()).map((each) => press(each, down, layout));
  }

  #keysFor(character: string, layout: number): VirtualKey[] | undefined {
    const found = lookUp(character, layout);
    const isShortcut = [...this.#held.keys()].some((name) => SHORTCUT_MODIFIER.test(name));
    if (!found) {
      // Control+C copies under a Russian layout too: shortcuts go by the key's code, which is the capital letter's.
      return isShortcut && /^[a-z]$/i.test(character) ? [{ code: character.toUpperCase().charCodeAt(0) }] : undefined;
    }
    const { code, modifiers } = found;
    // A dead key, such as ^ on a German keyboard, would type nothing by itself.
    if (!isShortcut && !characterOf(code, scanCodeOf(code, layout), modifiers, layout)) return undefined;
    return [...modifiers.filter((name) => !this.#held.has(name)).map(virtualKeyOf), { code }];
  }
}
