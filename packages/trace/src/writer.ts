import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  type HeaderEvent,
  messageOf,
  parseTrace,
  RESOURCE_FOLDER,
  TRACE_FILE,
  type TraceEvent,
} from '@paneproof/model';
import { nameByContent, writeWhole } from '@paneproof/state';

/**
 * Appends to a trace's folder. Each write is done before it returns, so a killed run loses nothing. After a write has
 * failed it writes no more, and throws nothing: what it traces must not fail for it.
 */
export class TraceWriter {
  readonly dir: string;
  readonly #file: string;
  readonly #onFailure: (message: string) => void;
  #descriptor: number | undefined;

  /** Throws if the trace cannot be started. Without a header, it goes on with the trace that is there. */
  constructor(dir: string, header: HeaderEvent | undefined, onFailure: (message: string) => void) {
    this.dir = dir;
    this.#file = path.join(dir, TRACE_FILE);
    this.#onFailure = onFailure;
    mkdirSync(path.join(dir, RESOURCE_FOLDER), { recursive: true });
    if (header) writeFileSync(this.#file, lineOf(header));
    this.#descriptor = openSync(this.#file, 'a');
  }

  get isOpen(): boolean {
    return this.#descriptor !== undefined;
  }

  append(event: TraceEvent): void {
    this.#attempt((descriptor) => appendFileSync(descriptor, lineOf(event)));
  }

  /** Keeps content under a name made from it, and returns that. */
  store(content: Uint8Array, extension: string): string {
    const name = nameByContent(content, extension);
    this.#attempt(() => {
      if (!existsSync(this.pathOf(name))) writeWhole(this.pathOf(name), content);
    });
    return name;
  }

  pathOf(resource: string): string {
    return path.join(this.dir, RESOURCE_FOLDER, resource);
  }

  /** Passes every line written so far through `change`. It throws if that fails. */
  rewrite(change: (event: TraceEvent) => TraceEvent): void {
    const old = readFileSync(this.#file, 'utf8');
    const text = parseTrace(old, this.#file).map(change).map(lineOf).join('');
    if (text === old) return;
    const { isOpen } = this;
    // Windows does not replace a file that is open.
    this.close();
    writeWhole(this.#file, text);
    if (isOpen) this.#descriptor = openSync(this.#file, 'a');
  }

  close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    try {
      if (descriptor !== undefined) closeSync(descriptor);
    } catch (error) {
      this.#fail(error);
    }
  }

  #attempt(write: (descriptor: number) => void): void {
    if (this.#descriptor === undefined) return;
    try {
      write(this.#descriptor);
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.close();
    this.#onFailure(`The trace in ${this.dir} ends early, because ${describeWriteError(error)}.`);
  }
}

export function describeWriteError(error: unknown): string {
  const isFull = ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');
  return `${isFull ? 'the disk is full' : 'a write failed'} (${messageOf(error)})`;
}

function lineOf(event: TraceEvent): string {
  return `${JSON.stringify(event)}\n`;
}
