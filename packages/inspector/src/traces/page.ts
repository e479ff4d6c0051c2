import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ignoreError, invalidFile, messageOf, parseTrace, resourcesOf } from '@paneproof/model';
import { draftFor } from '@paneproof/state';
import { eventsBlock, type TracePageData } from '@paneproof/viewer';
import { block, inertJson, PAGE_END, pageStart } from '../html.js';
import { findTraces } from './find.js';
import { decode, type StoredTrace, summariesOf } from './stored.js';

/** Small blocks are written together, up to this many bytes. */
const BUFFERED = 1024 * 1024;

/**
 * Writes the viewer and a trace as one HTML file, which needs no server and no network. `trace` is whatever
 * `show-trace` takes. If that holds several traces, so does the page. Throws `INVALID_FILE`.
 */
export async function writeTracePage(trace: string, outFile: string): Promise<void> {
  const traces = await findTraces(trace);
  const data: TracePageData = { served: false, traces: summariesOf(traces) };

  // A full disk must leave neither half a page nor a ruined older one.
  const draft = draftFor(outFile);
  try {
    await mkdir(path.dirname(outFile), { recursive: true });
    await pipeline(piecesOf(data, traces), createWriteStream(draft, { highWaterMark: BUFFERED }));
    await rename(draft, outFile);
  } catch (error) {
    await rm(draft, { force: true }).catch(ignoreError('removing a draft'));
    throw invalidFile(`cannot write ${outFile}: ${messageOf(error)}`, { cause: error });
  }
}

function* piecesOf(data: TracePageData, traces: StoredTrace[]): Generator<string> {
  yield pageStart('trace', data);
  const written = new Set<string>();
  for (const [index, trace] of traces.entries()) {
    if (data.traces[index]?.problem) continue;
    const events = parseTrace(decode(trace.content()), trace.file);
    yield block(eventsBlock(index), events.map(inertJson).join('\n'));
    // The page is drawn while it loads, and a failure is most often at the end.
    for (const name of new Set(events.flatMap(resourcesOf).reverse())) {
      const content = written.has(name) ? undefined : trace.resource(name);
      if (!content) continue;
      written.add(name);
      yield block(name, content.toString('base64'));
    }
  }
  yield PAGE_END;
}
