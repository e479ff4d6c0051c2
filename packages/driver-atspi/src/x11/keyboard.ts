import { setTimeout as delay } from 'node:timers/promises';
import { type Key, unsupported } from '@paneproof/model';
import type { Peer } from '../atspi/peer.js';
import { ping } from './barriers.js';
import type { XConnection } from './connection.js';
import { dependsOnNumLock, isCharacter, KEYSYMS, keysymOf } from './keysyms.js';

const KEY_PRESS = 2;
const KEY_RELEASE = 3;
const TAB = keysymOf({ character: '\t' });
const SHIFT_MASK = 0b1;
const CAPS_LOCK_MASK = 0b10;
const GROUP_MASK = 0b11 << 13;
/** Where a window knows no ping, only some programs' answers tell that they have seen a new keymap. */
const UNCONFIRMED_REMAP = 50;

/** The keycodes to hold, in order, that give a keysym. */
type Stroke = number[];

/** The program that has this window, as the accessibility bus knows it. */
type PeersOf = (window: number, signal: AbortSignal) => Promise<Peer[]>;

/** The keyboard as it is now. */
interface Layout {
  strokeFor(keysym: number): Stroke | undefined;
  /** Keycodes that no key uses, or that we have bound and that are not held down. */
  spare: number[];
  capsLock: boolean;
}

/**
 * Real key events through XTEST. A character that the layout lacks is bound to a spare keycode. An app reads the keymap
 * only when it gets round to a key, so a binding stays until its keycode is needed again and the app has caught up.
 */
export class Keyboard {
  readonly #x: XConnection;
  readonly #peersOf: PeersOf;
  readonly #held = new Map<number, Stroke>();
  /** Our keysyms by keycode. */
  readonly #bound = new Map<number, number>();

  constructor(x: XConnection, peersOf: PeersOf) {
    this.#x = x;
    this.#peersOf = peersOf;
  }

  async setKey(key: Key, down: boolean, signal: AbortSignal): Promise<void> {
    const keysym = keysymOf(key);
    if (down) {
      const [stroke = []] = await this.#strokesFor([keysym], signal);
      // A Shift that the caller holds must outlast this key.
      const own = stroke.filter(
        (code, at) => at === stroke.length - 1 || ![...this.#held.values()].flat().includes(code),
      );
      this.#held.set(keysym, own);
      for (const code of own) this.#x.fakeInput(KEY_PRESS, code);
    } else {
      const held = this.#held.get(keysym) ?? [];
      this.#held.delete(keysym);
      for (const code of held.toReversed()) this.#x.fakeInput(KEY_RELEASE, code);
    }
    await this.#x.flush(signal);
  }

  async typeText(text: string, signal: AbortSignal): Promise<void> {
    const characters = await this.#split(text, signal);
    const layout = await this.#readLayout(signal);
    const capsLock = (layout.capsLock && layout.strokeFor(KEYSYMS.CapsLock)) || [];
    this.#tap(capsLock);
    try {
      for (let keysyms = characters.map((character) => keysymOf({ character })); keysyms.length > 0; ) {
        const strokes = await this.#strokesFor(keysyms.slice(0, keysyms.indexOf(TAB) + 1 || undefined), signal);
        for (const stroke of strokes) this.#tap(stroke);
        const movedFocus = keysyms[strokes.length - 1] === TAB;
        keysyms = keysyms.slice(strokes.length);
        // Swing gives a key that comes in the same millisecond as a Tab to the field that had the focus.
        if (movedFocus && keysyms.length > 0) await this.#letAppCatchUp(signal);
      }
    } finally {
      this.#tap(capsLock);
    }
    await this.#x.flush(signal);
  }

  /** Types a text or presses a key, with events that are addressed to one window. Only some toolkits take those. */
  async send(
    window: number,
    input: string | Key | Key[],
    signal: AbortSignal,
    whileDown?: () => Promise<void>,
  ): Promise<void> {
    const keys = typeof input === 'string' ? [...input].map((character) => ({ character })) : [input].flat();
    for (let keysyms = keys.map(keysymOf); keysyms.length > 0; ) {
      const strokes = await this.#strokesFor(keysyms, signal, window);
      for (const stroke of strokes) {
        const event = { wid: window, keycode: stroke.at(-1), buttons: stroke.length > 1 ? SHIFT_MASK : 0 };
        const send = (name: string): void => this.#x.client.SendEvent(window, false, 0, { name, ...event });
        send('KeyPress');
        if (whileDown) await whileDown().finally(() => send('KeyRelease'));
        else send('KeyRelease');
      }
      keysyms = keysyms.slice(strokes.length);
    }
  }

  /** Gives the spare keycodes back. */
  async restore(signal: AbortSignal): Promise<void> {
    for (const code of this.#bound.keys()) this.#x.client.ChangeKeyboardMapping(code, 2, [0, 0]);
    this.#bound.clear();
    await this.#x.flush(signal);
  }

  /** Strokes for as many of the keysyms, from the first, as the spare keycodes allow at one time. */
  async #strokesFor(keysyms: number[], signal: AbortSignal, window?: number): Promise<Stroke[]> {
    const layout = await this.#readLayout(signal);
    const strokes: Stroke[] = [];
    const bindings = new Map<number, number>();
    for (const keysym of keysyms) {
      const known = layout.strokeFor(keysym);
      // A keycode that is about to be bound anew no longer gives its old keysym.
      const usable = known?.some((code) => [...bindings.values()].includes(code)) ? undefined : known;
      const code = usable
        ? undefined
        : (bindings.get(keysym) ?? layout.spare.find((spare) => !strokes.flat().includes(spare)));
      if (code !== undefined) bindings.set(keysym, code);
      const stroke = code === undefined ? usable : [code];
      if (!stroke) break;
      strokes.push(stroke);
    }
    if (strokes.length === 0) throw unsupported('the keyboard layout lacks this key, and has no spare keycode for it');
    if (bindings.size === 0) return strokes;

    await this.#letAppCatchUp(signal, window);
    for (const [keysym, code] of bindings) {
      this.#x.client.ChangeKeyboardMapping(code, 2, [keysym, keysym]);
      this.#bound.set(code, keysym);
    }
    await this.#letAppCatchUp(signal, window);
    return strokes;
  }

  async #readLayout(signal: AbortSignal): Promise<Layout> {
    const x = this.#x;
    const { min_keycode: first, max_keycode: last } = x.display;
    const [rows, { keyMask }] = await Promise.all([
      x.request('GetKeyboardMapping', [first, last - first + 1], signal),
      x.request('QueryPointer', [x.root], signal),
    ]);
    // Whoever loads another layout wipes our bindings, and may use their keycodes.
    for (const [code, keysym] of this.#bound) if (rows[code - first]?.[0] !== keysym) this.#bound.delete(code);

    const codeOf = (keysym: number, level: number): number | undefined => {
      const index = rows.findIndex((row) => row[level] === keysym);
      return index < 0 ? undefined : first + index;
    };
    const strokeFor = (keysym: number): Stroke | undefined => {
      const ours = [...this.#bound].find(([, bound]) => bound === keysym);
      if (ours) return [ours[0]];
      // The rows describe the first of several layouts, and the keypad without Num Lock.
      if ((isCharacter(keysym) && keyMask & GROUP_MASK) || dependsOnNumLock(keysym)) return undefined;
      const [plain, shifted, shift] = [codeOf(keysym, 0), codeOf(keysym, 1), codeOf(KEYSYMS.Shift, 0)];
      if (plain !== undefined) return [plain];
      return shifted === undefined || shift === undefined ? undefined : [shift, shifted];
    };
    // The lowest keycode stands for "no key" in some toolkits.
    const unused = rows.flatMap((row, index) =>
      index > 0 && row.every((keysym) => keysym === 0) ? [first + index] : [],
    );
    const held = [...this.#held.values()].flat();
    const spare = [...unused, ...this.#bound.keys()].filter((code) => !held.includes(code));
    return { strokeFor, spare, capsLock: (keyMask & CAPS_LOCK_MASK) !== 0 };
  }

  async #letAppCatchUp(signal: AbortSignal, window?: number): Promise<void> {
    const target = window ?? (await this.#x.numbers(this.#x.root, '_NET_ACTIVE_WINDOW', signal))[0];
    if (!target || (await ping(this.#x, target, signal))) return;
    const answers = (await this.#peers(target, signal)).map((peer) => peer.roundTrip(signal));
    // An app that has left the bus has nothing to catch up with.
    await Promise.allSettled([...answers, delay(UNCONFIRMED_REMAP)]);
    signal.throwIfAborted();
  }

  /** Splits the text into one piece for each key press: characters, or UTF-16 units where the toolkit needs those. */
  async #split(text: string, signal: AbortSignal): Promise<string[]> {
    const characters = [...text];
    if (characters.length === text.length) return characters;
    const [active] = await this.#x.numbers(this.#x.root, '_NET_ACTIVE_WINDOW', signal);
    const peers = active ? await this.#peers(active, signal) : [];
    const [refusal] = peers.flatMap(({ toolkit }) => toolkit.emojiRefusal ?? []);
    if (refusal) throw unsupported(refusal);
    return peers.some(({ toolkit }) => toolkit.keysAre16Bits) ? text.split('') : characters;
  }

  /** Keys reach a window also where the bus does not. */
  async #peers(window: number, signal: AbortSignal): Promise<Peer[]> {
    return (await this.#peersOf(window, signal).catch(() => signal.throwIfAborted())) ?? [];
  }

  #tap(stroke: Stroke): void {
    for (const code of stroke) this.#x.fakeInput(KEY_PRESS, code);
    for (const code of stroke.toReversed()) this.#x.fakeInput(KEY_RELEASE, code);
  }
}
