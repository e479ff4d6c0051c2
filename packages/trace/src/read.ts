import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { checkArgument, Rule } from '@paneproof/engine';
import {
  encodingOf,
  invalidFile,
  messageOf,
  PaneproofError,
  TRACE_FILE,
  type TraceEvent,
  TraceParser,
} from '@paneproof/model';

/** The trace file that a path stands for: itself, or the one in that folder. Its resources lie beside it. */
export async function traceFileOf(place: string): Promise<string> {
  const found = await stat(place).catch(() => undefined);
  if (!found) throw invalidFile(`there is no file or folder ${place}`);
  if (!found.isDirectory()) return place;
  const file = path.join(place, TRACE_FILE);
  if ((await stat(file).catch(() => undefined))?.isFile()) return file;
  throw invalidFile(`${place} is not a paneproof trace: it holds no ${TRACE_FILE}`);
}

/**
 * The events of a trace in order, the header first. It takes the trace's folder or its trace.jsonl. A trace that was cut
 * short ends with its last whole line.
 */
export async function* readTrace(dir: string): AsyncGenerator<TraceEvent, void> {
  checkArgument("the trace's folder", dir, Rule.string);
  const file = await traceFileOf(dir);
  const parser = new TraceParser(file);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(encodingOf(chunk));
      yield* parser.push(decoder.decode(chunk, { stream: true }));
    }
  } catch (error) {
    if (error instanceof PaneproofError) throw error;
    throw invalidFile(`cannot read ${file}: ${messageOf(error)}`, { cause: error });
  }
  yield* parser.end();
}
