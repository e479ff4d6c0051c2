import { RESOURCE_FOLDER, TRACE_FILE } from '@paneproof/model';
import { type TracePageData, type TraceSummary, traceAddress } from '@paneproof/viewer';
import { PAGE_END, pageStart } from '../html.js';
import { type PageServer, type Reply, startServer } from '../server.js';
import { findTraces } from './find.js';
import { checkSummaries, readStored, type StoredTrace } from './stored.js';

/** Serves the viewer with the traces at a place. Throws `INVALID_FILE` unless one of them can be opened. */
export async function serveTraces(place: string, port?: number): Promise<PageServer> {
  const traces = await findTraces(place);
  const summaries: TraceSummary[] = [];
  for (const trace of traces) summaries.push((await readStored(trace)).summary);
  checkSummaries(summaries);

  const data: TracePageData = { served: true, traces: summaries };
  const page = pageStart('trace', data, { mayFetch: true }) + PAGE_END;
  return startServer(port, async (address) => {
    if (address === '') return { page };
    for (const [index, trace] of traces.entries()) {
      const prefix = `${traceAddress(index)}/`;
      if (address.startsWith(prefix)) return fileOf(trace, address.slice(prefix.length));
    }
    return undefined;
  });
}

async function fileOf(trace: StoredTrace, name: string): Promise<Reply | undefined> {
  if (name === TRACE_FILE) return { file: (await trace.events()).map((event) => JSON.stringify(event)).join('\n') };
  const prefix = `${RESOURCE_FOLDER}/`;
  const file = name.startsWith(prefix) && (await trace.resource(name.slice(prefix.length)));
  return file ? { file } : undefined;
}
