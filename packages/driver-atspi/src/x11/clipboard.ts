import { type ClipboardDriver, PaneproofError } from '@paneproof/model';
import type { AtomName, XConnection } from './connection.js';
import type { XEvent } from './library.js';

const NONE = 0;
const NOW = 0;
const REPLACE = 0;
const APPEND = 2;
const NEW_VALUE = 0;
/** A request may have 256 KiB, so a property is written in pieces. */
const PIECE = 200_000;
const LARGEST_TEXT = 16_000_000;
const TEXT_TARGETS: AtomName[] = ['UTF8_STRING', 'text/plain;charset=utf-8', 'TEXT', 'STRING', 'text/plain'];

/** X has no store for the clipboard: its owner answers each reader. So what we write lasts while the desktop is open. */
export class Clipboard implements ClipboardDriver {
  readonly #x: XConnection;
  #text = '';
  #isOwner = false;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(x: XConnection) {
    this.#x = x;
    x.onEvent((event) => event.name === 'SelectionRequest' && this.#answer(event));
    x.onEvent(({ name, selection }) => {
      if (name === 'SelectionClear' && selection === x.atoms.CLIPBOARD) this.#isOwner = false;
    });
  }

  held(): string | undefined {
    return this.#isOwner ? this.#text : undefined;
  }

  read(signal: AbortSignal): Promise<string> {
    // All transfers go through one property, so they take turns.
    const reading = this.#reading.then(
      async () =>
        (await this.#convert('UTF8_STRING', signal))?.toString() ??
        (await this.#convert('STRING', signal))?.toString('latin1') ??
        '',
    );
    this.#reading = reading.catch(() => {});
    return reading;
  }

  write(text: string, signal: AbortSignal): Promise<void> {
    if (Buffer.byteLength(text) > LARGEST_TEXT)
      throw new PaneproofError('LIMIT_EXCEEDED', `the clipboard takes ${LARGEST_TEXT} bytes of text`);
    this.#text = text;
    return this.#giveTo(this.#x.own, signal);
  }

  clear(signal: AbortSignal): Promise<void> {
    this.#text = '';
    return this.#giveTo(NONE, signal);
  }

  #giveTo(owner: number, signal: AbortSignal): Promise<void> {
    this.#isOwner = owner !== NONE;
    this.#x.client.SetSelectionOwner(owner, this.#x.atoms.CLIPBOARD, NOW);
    return this.#x.flush(signal);
  }

  async #convert(target: AtomName, signal: AbortSignal): Promise<Buffer | undefined> {
    const x = this.#x;
    const { CLIPBOARD, PANEPROOF_TRANSFER, INCR } = x.atoms;
    const request = (): void => {
      // An owner that has no text may still answer that it has converted it, and leave the property as it was.
      x.client.DeleteProperty(x.own, PANEPROOF_TRANSFER);
      x.client.ConvertSelection(x.own, CLIPBOARD, x.atoms[target], PANEPROOF_TRANSFER, NOW);
    };
    if (!(await x.eventAfter(request, ({ name }) => name === 'SelectionNotify', signal))?.property) return undefined;
    const { type, data } = await x.property(x.own, 'PANEPROOF_TRANSFER', signal);
    if (type === NONE) return undefined;
    if (type !== INCR) return data;

    // A long text comes in pieces: deleting the property asks for the next, and an empty one ends it.
    const isPiece = ({ name, atom, state }: XEvent): boolean =>
      name === 'PropertyNotify' && atom === PANEPROOF_TRANSFER && state === NEW_VALUE;
    const pieces: Buffer[] = [];
    do {
      await x.eventAfter(() => x.client.DeleteProperty(x.own, PANEPROOF_TRANSFER), isPiece, signal);
      pieces.push((await x.property(x.own, 'PANEPROOF_TRANSFER', signal)).data);
    } while (pieces.at(-1)?.length);
    x.client.DeleteProperty(x.own, PANEPROOF_TRANSFER);
    return Buffer.concat(pieces);
  }

  #answer({ requestor = NONE, selection, target = NONE, property, time }: XEvent): void {
    const { client, atoms } = this.#x;
    const offered = TEXT_TARGETS.map((name) => atoms[name]);
    const into = target === atoms.TARGETS || offered.includes(target) ? property || target : NONE;
    if (target === atoms.TARGETS)
      client.ChangeProperty(REPLACE, requestor, into, atoms.ATOM, 32, [atoms.TARGETS, ...offered]);
    else if (into !== NONE) {
      const bytes =
        target === atoms.STRING
          ? Buffer.from(this.#text.replace(/[^\0-\xff]/gu, '?'), 'latin1')
          : Buffer.from(this.#text);
      const type = target === atoms.TEXT ? atoms.UTF8_STRING : target;
      for (let at = 0; at === 0 || at < bytes.length; at += PIECE) {
        client.ChangeProperty(at === 0 ? REPLACE : APPEND, requestor, into, type, 8, bytes.subarray(at, at + PIECE));
      }
    }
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
