import { RESOURCE_FOLDER, TRACE_FILE } from '@paneproof/model';
import { type TracePageData, traceAddress } from '@paneproof/viewer';
import type { PageServer } from '../access.js';
import { PAGE_END, pageStart } from '../html.js';
import { type Reply, serveSite } from '../server.js';
import { findTraces } from './find.js';
import { type StoredTrace, summariesOf } from './stored.js';

/** Serves the viewer with the traces at a place. Throws `INVALID_FILE` unless one of them can be opened. */
export async function serveTraces(place: string, port?: number): Promise<PageServer> {
  const traces = await findTraces(place);
  const data: TracePageData = { served: true, traces: summariesOf(traces) };
  const page = pageStart('trace', data, { mayFetch: true }) + PAGE_END;
  return serveSite(port, (address) => {
    if (address === '') return { page };
    for (const [index, trace] of traces.entries()) {
      const prefix = `${traceAddress(index)}/`;
      if (address.startsWith(prefix)) return fileOf(trace, address.slice(prefix.length));
    }
    return undefined;
  });
}

function fileOf(trace: StoredTrace, name: string): Reply | undefined {
  if (name === TRACE_FILE) return { file: trace.content() };
  const prefix = `${RESOURCE_FOLDER}/`;
  const file = name.startsWith(prefix) && trace.resource(name.slice(prefix.length));
  return file ? { file } : undefined;
}
