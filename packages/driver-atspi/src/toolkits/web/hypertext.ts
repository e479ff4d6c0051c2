import { TEXT_LIMIT } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import type { Interface, NativeRole } from '../../atspi/protocol.js';
import { EMBEDDED_OBJECT } from '../../tree/text.js';
import { WebAccessible } from './accessible.js';
import { ownRole } from './ancestry.js';
import { insidesOfDate } from './dates.js';
import { type Run, TextRun } from './text-run.js';

/** Their text is a value, or says nothing that their children do not. */
const WITHOUT_RUNS = new Set<NativeRole>([
  'combo box',
  'date editor',
  'entry',
  'password text',
  'progress bar',
  'slider',
  'spin button',
]);

/** What stands for a child in its parent's text, in order: an `EMBEDDED_OBJECT`, or the pieces of the child's own text. */
export interface Embedded {
  child: Accessible;
  marks: string[];
}

/** An object of an engine that has no objects for text: what is not inside a child is only in the object's own text. */
export abstract class HypertextAccessible extends WebAccessible {
  override children(): Promise<Accessible[]> {
    return this.once('children and runs', async () => {
      let runs = 0;
      return (await this.#pieces()).flatMap((piece) => {
        if (piece instanceof Accessible) return piece;
        return piece.text.trim() ? new TextRun(this, runs++) : [];
      });
    });
  }

  override async childCount(): Promise<number> {
    return (await this.children()).length;
  }

  async runs(): Promise<Run[]> {
    return (await this.#pieces()).flatMap((piece) => (piece instanceof Accessible || !piece.text.trim() ? [] : piece));
  }

  /** The text as the engine gives it. */
  givenText(): Promise<string> {
    return this.once('given text', async () => {
      const length = Math.min((await this.textLength()) ?? 0, TEXT_LIMIT + 1);
      return length ? String((await this.askAll('Text', 'GetText', 'ii', 0, length))?.[0] ?? '') : '';
    });
  }

  override async ownText(): Promise<string> {
    if (await this.#isValue()) return this.cleanText(await this.givenText());
    return (await this.#pieces()).map((piece) => (piece instanceof Accessible ? EMBEDDED_OBJECT : piece.text)).join('');
  }

  override async ask<T>(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    // These engines give no bulk read that would know of the runs.
    if (member === 'GetTree') return undefined;
    if (member !== 'GetText' || (await insidesOfDate(this))) return super.ask<T>(on, member, signature, ...body);
    if (body[0] === 0 && body[1] === (await this.textLength()))
      return (await this.wholeText(await this.ownText())) as T;
    const part = await super.ask<string>(on, member, signature, ...body);
    return (part && this.cleanText(part)) as T;
  }

  override async whyIncomplete(): Promise<string | undefined> {
    const isCut = (await this.objects()).length > 0 && ((await this.textLength()) ?? 0) > TEXT_LIMIT;
    return isCut ? 'its text is too long to read' : undefined;
  }

  /** The children that are objects. */
  protected objects(): Promise<Accessible[]> {
    return super.children();
  }

  /** The same, each with what stands for it in the object's text. */
  protected abstract embedded(): Promise<Embedded[]>;

  /** Without what the engine adds to a text. */
  protected cleanText(text: string): string {
    return text;
  }

  protected override async isLabelWithText(): Promise<boolean> {
    return true;
  }

  async #isValue(): Promise<boolean> {
    if (await insidesOfDate(this)) return true;
    return WITHOUT_RUNS.has(await ownRole(this)) && (await this.objects()).length === 0;
  }

  #pieces(): Promise<(Accessible | Run)[]> {
    return this.once('pieces', async () => {
      const [embedded, isValue] = await Promise.all([this.embedded(), this.#isValue()]);
      const text = isValue ? '' : await this.givenText();
      const pieces: (Accessible | Run)[] = [];
      let [done, offset] = [0, 0];
      // Offsets count characters, and a string counts halves of some.
      const take = (end: number): Run => {
        const [part, start] = [text.slice(done, end), offset];
        [done, offset] = [end, offset + [...part].length];
        return { text: this.cleanText(part).replaceAll(EMBEDDED_OBJECT, ''), start, end: offset };
      };
      // A list item's bullet stands at the start, and is no child.
      const count = (parts: string[]): number => parts.filter((part) => part === EMBEDDED_OBJECT).length;
      if (text.startsWith(EMBEDDED_OBJECT) && count([...text]) > count(embedded.flatMap(({ marks }) => marks))) take(1);
      for (const { child, marks } of embedded) {
        let isPlaced = false;
        for (const mark of marks) {
          const at = text.indexOf(mark, done);
          if (at < 0) continue;
          const between = take(at);
          if (isPlaced ? between.text.trim() : between.text) pieces.push(between);
          take(at + mark.length);
          if (!isPlaced) pieces.push(child);
          isPlaced = true;
        }
        if (!isPlaced) pieces.push(child);
      }
      return done < text.length ? [...pieces, take(text.length)] : pieces;
    });
  }
}
