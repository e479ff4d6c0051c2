import { invalidFile, type PaneproofError } from '../errors.js';
import { type HeaderEvent, TRACE_VERSION, type TraceEvent } from './events.js';
import { isTraceEvent } from './shapes.js';

/** A header is far shorter, so a large file of another kind is refused at once. */
const LONGEST_HEADER = 100_000;

/** Turns the text of a trace into events, a piece at a time. A damaged line becomes a warning. */
export class TraceParser {
  readonly #name: string;
  #rest = '';
  #line = 0;
  #hasHeader = false;
  #time = 0;

  /** `name` is the file's, for messages. */
  constructor(name: string) {
    this.#name = name;
  }

  /** The events of the lines that this text completes. */
  push(text: string): TraceEvent[] {
    const lines = text.split('\n');
    lines[0] = this.#rest + lines[0];
    this.#rest = lines.pop() ?? '';
    const events = lines.flatMap((line) => this.#parse(line, true));
    if (!this.#hasHeader && this.#rest.length > LONGEST_HEADER) throw this.#noTrace();
    return events;
  }

  /** The last line, if it is whole but lacks its line end. */
  end(): TraceEvent[] {
    const events = this.#parse(this.#rest, false);
    if (!this.#hasHeader) throw invalidFile(`${this.#name} is empty`);
    return events;
  }

  #parse(line: string, isWhole: boolean): TraceEvent[] {
    this.#line++;
    // `trim` also takes a carriage return and a byte-order mark.
    const text = line.trim();
    if (text === '') return [];
    const value = parseJson(text);
    if (!this.#hasHeader) return [this.#header(value, !isWhole && startsLikeHeader(text))];
    if (isTraceEvent(value) && value.type !== 'header') {
      this.#time = value.time;
      return [value];
    }
    const message = `Line ${this.#line} of the trace is damaged, and is left out.`;
    return isWhole ? [{ type: 'warning', time: this.#time, message }] : [];
  }

  #header(value: unknown, mayBeCut: boolean): HeaderEvent {
    if (value === undefined && mayBeCut)
      throw invalidFile(`${this.#name} is cut short within its first line, so it holds nothing`);
    const { type, format, version, paneproof } = (value ?? {}) as Partial<HeaderEvent>;
    if (type !== 'header' || format !== 'paneproof-trace') throw this.#noTrace();
    if (typeof version === 'number' && version > TRACE_VERSION) {
      throw invalidFile(
        `${this.#name} is a trace of version ${version}, and this paneproof reads up to version ${TRACE_VERSION}. ` +
          `Upgrade paneproof${typeof paneproof === 'string' ? ` to ${paneproof} or later` : ''}.`,
      );
    }
    if (version !== TRACE_VERSION || !isTraceEvent(value)) throw invalidFile(`the header of ${this.#name} is damaged`);
    this.#hasHeader = true;
    return value as HeaderEvent;
  }

  #noTrace(): PaneproofError {
    return invalidFile(`${this.#name} is not a paneproof trace: its first line is no trace header`);
  }
}

/** All events of a trace's text. */
export function parseTrace(text: string, name: string): TraceEvent[] {
  const parser = new TraceParser(name);
  return [...parser.push(text), ...parser.end()];
}

function startsLikeHeader(text: string): boolean {
  const start = '{"type":"header"';
  return start.startsWith(text.slice(0, start.length));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
