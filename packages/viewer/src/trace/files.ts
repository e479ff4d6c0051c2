/** A trace's files, from the page itself or from its server. */
import { encodingOf, parseTrace, RESOURCE_FOLDER, TRACE_FILE, type TraceEvent } from '@paneproof/model';
import { eventsBlock, traceAddress } from '../data/page.js';
import { blobFromBase64, readBlock } from '../widgets/blocks.js';

const NOT_FOUND = 404;

export interface TraceFiles {
  events(): Promise<TraceEvent[]>;
  /** Undefined if it is missing. */
  resource(name: string): Promise<Blob | undefined>;
}

export function embeddedFiles(trace: number): TraceFiles {
  return {
    events: async () => parseTrace((await readBlock(eventsBlock(trace))) ?? '', 'The trace in this page'),
    async resource(name) {
      const content = await readBlock(name);
      return content === undefined ? undefined : blobFromBase64(content);
    },
  };
}

export function servedFiles(trace: number): TraceFiles {
  const get = async (name: string): Promise<Response | undefined> => {
    const response = await fetch(`${traceAddress(trace)}/${name}`).catch(() => {
      throw new ServerGone('The server has stopped. Run "paneproof show-trace" again.');
    });
    if (response.status === NOT_FOUND) return undefined;
    if (!response.ok) throw new Error(await response.text());
    return response;
  };
  return {
    async events() {
      const response = await get(TRACE_FILE);
      const content = new Uint8Array((await response?.arrayBuffer()) ?? new ArrayBuffer(0));
      return parseTrace(new TextDecoder(encodingOf(content)).decode(content), TRACE_FILE);
    },
    resource: async (name) => (await get(`${RESOURCE_FOLDER}/${name}`))?.blob(),
  };
}

/** Says nothing about the file that was asked for. */
export class ServerGone extends Error {}
