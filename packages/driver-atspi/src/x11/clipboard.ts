import { type ClipboardDriver, type ClipboardEntry, PaneproofError } from '@paneproof/model';
import pLimit from 'p-limit';
import { numbersIn, type XConnection } from './connection.js';
import type { Property, XEvent } from './library.js';

const NONE = 0;
const NOW = 0;
const REPLACE = 0;
const APPEND = 2;
const NEW_VALUE = 0;
/** A request may have 256 KiB, so a property is written in pieces. */
const PIECE = 200_000;
const LARGEST_TEXT = 16_000_000;
const BYTE = 8;
/** These ask the owner to do something, or stand for objects that end with it. */
const NOT_CONTENT = /^(TARGETS|MULTIPLE|TIMESTAMP|SAVE_TARGETS|DELETE|INSERT_\w+|PIXMAP|BITMAP|DRAWABLE|COLORMAP)$/;
/** Toolkits offer a picture in each format that they can write, which takes seconds. Whoever pastes takes PNG too. */
const OTHER_PICTURE = /^image\/(?!png$|svg)|^application\/x-qt-image$/;

/** An entry as the server knows it. */
interface Offer {
  type: number;
  bits: number;
  data: Buffer;
}

/** X has no store for the clipboard: its owner answers each reader. So what we write lasts while the desktop is open. */
export class Clipboard implements ClipboardDriver {
  readonly #x: XConnection;
  #held: readonly ClipboardEntry[] | undefined;
  /** By target. */
  #offers = new Map<number, Offer>();
  /** All transfers go through one property, so only one runs at a time. */
  readonly #queue = pLimit(1);

  constructor(x: XConnection) {
    this.#x = x;
    x.onEvent((event) => event.name === 'SelectionRequest' && this.#answer(event));
    x.onEvent(({ name, selection }) => {
      if (name === 'SelectionClear' && selection === x.atoms.CLIPBOARD) this.#held = undefined;
    });
  }

  async held(): Promise<readonly ClipboardEntry[] | undefined> {
    return this.#held;
  }

  read(signal: AbortSignal): Promise<string> {
    const { UTF8_STRING, STRING } = this.#x.atoms;
    return this.#queue(
      async () =>
        (await this.#convert(UTF8_STRING, signal))?.data.toString() ??
        (await this.#convert(STRING, signal))?.data.toString('latin1') ??
        '',
    );
  }

  readAll(signal: AbortSignal): Promise<ClipboardEntry[]> {
    const nameOf = (atom: number) => this.#x.request('GetAtomName', [atom], signal);
    return this.#queue(async () => {
      const targets = new Set(numbersIn(await this.#convert(this.#x.atoms.TARGETS, signal)));
      targets.delete(NONE);
      const offered = await Promise.all([...targets].map(async (atom) => ({ atom, format: await nameOf(atom) })));
      const hasPng = offered.some(({ format }) => format === 'image/png');
      const entries: ClipboardEntry[] = [];
      for (const { atom, format } of offered) {
        if (NOT_CONTENT.test(format) || (hasPng && OTHER_PICTURE.test(format))) continue;
        const found = await this.#convert(atom, signal);
        if (found)
          entries.push({ format, layout: { type: await nameOf(found.type), bits: found.format }, data: found.data });
      }
      return entries;
    });
  }

  write(text: string, signal: AbortSignal): Promise<void> {
    const data = Buffer.from(text);
    if (data.length > LARGEST_TEXT)
      throw new PaneproofError('LIMIT_EXCEEDED', `the clipboard takes ${LARGEST_TEXT} bytes of text`);
    const entries = [
      { format: 'UTF8_STRING', data },
      { format: 'text/plain;charset=utf-8', data },
      { format: 'TEXT', layout: { type: 'UTF8_STRING', bits: BYTE }, data },
      { format: 'STRING', data: Buffer.from(text.replace(/[^\0-\xff]/gu, '?'), 'latin1') },
      { format: 'text/plain', data },
    ];
    return this.writeAll(entries, signal);
  }

  async writeAll(entries: readonly ClipboardEntry[], signal: AbortSignal): Promise<void> {
    const x = this.#x;
    const atomOf = (name: string) => x.request('InternAtom', [false, name], signal);
    const offers = entries.map(async ({ format, layout, data }): Promise<[number, Offer]> => {
      const [target, type] = await Promise.all([atomOf(format), atomOf(layout?.type ?? format)]);
      return [target, { type, bits: layout?.bits ?? BYTE, data: Buffer.from(data) }];
    });
    this.#offers = new Map(await Promise.all(offers));
    this.#held = entries.length > 0 ? entries : undefined;
    x.client.SetSelectionOwner(this.#held ? x.own : NONE, x.atoms.CLIPBOARD, NOW);
    await x.flush(signal);
  }

  clear(signal: AbortSignal): Promise<void> {
    return this.writeAll([], signal);
  }

  async #convert(target: number, signal: AbortSignal): Promise<Property | undefined> {
    const x = this.#x;
    const { CLIPBOARD, PANEPROOF_TRANSFER, INCR } = x.atoms;
    const request = (): void => {
      // An owner that has no text may still answer that it has converted it, and leave the property as it was.
      x.client.DeleteProperty(x.own, PANEPROOF_TRANSFER);
      x.client.ConvertSelection(x.own, CLIPBOARD, target, PANEPROOF_TRANSFER, NOW);
    };
    // A slow owner may still answer an earlier request, for another format.
    const isAnswer = (event: XEvent): boolean => event.name === 'SelectionNotify' && event.target === target;
    if (!(await x.eventAfter(request, isAnswer, signal))?.property) return undefined;
    let found = await x.property(x.own, 'PANEPROOF_TRANSFER', signal);
    if (found.type === NONE) return undefined;
    if (found.type !== INCR) return found;

    // Much data comes in pieces: deleting the property asks for the next, and an empty one ends it.
    const isPiece = ({ name, atom, state }: XEvent): boolean =>
      name === 'PropertyNotify' && atom === PANEPROOF_TRANSFER && state === NEW_VALUE;
    const pieces: Buffer[] = [];
    do {
      await x.eventAfter(() => x.client.DeleteProperty(x.own, PANEPROOF_TRANSFER), isPiece, signal);
      found = await x.property(x.own, 'PANEPROOF_TRANSFER', signal);
      pieces.push(found.data);
    } while (found.data.length > 0);
    x.client.DeleteProperty(x.own, PANEPROOF_TRANSFER);
    return { ...found, data: Buffer.concat(pieces) };
  }

  #answer({ requestor = NONE, selection, target = NONE, property, time }: XEvent): void {
    const { client, atoms } = this.#x;
    const offer = this.#offers.get(target);
    const into = target === atoms.TARGETS || offer ? property || target : NONE;
    if (offer) {
      const { type, bits, data } = offer;
      for (let at = 0; at === 0 || at < data.length; at += PIECE)
        client.ChangeProperty(at === 0 ? REPLACE : APPEND, requestor, into, type, bits, data.subarray(at, at + PIECE));
    } else if (into !== NONE)
      client.ChangeProperty(REPLACE, requestor, into, atoms.ATOM, 32, [atoms.TARGETS, ...this.#offers.keys()]);
    client.SendEvent(requestor, false, 0, {
      name: 'SelectionNotify',
      time,
      requestor,
      selection,
      target,
      property: into,
    });
  }
}
