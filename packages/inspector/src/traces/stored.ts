import { PaneproofError, parseTrace, RESOURCE_FOLDER, RESOURCE_NAME, type TraceEvent } from '@paneproof/model';
import { DATA_BLOCK, eventsBlock, type TraceSummary } from '@paneproof/viewer';
import type { FileSet } from '../files/file-set.js';
import { blocksOf } from '../html.js';

/** A trace, wherever it lies. */
export interface StoredTrace {
  /** Its folder or page, from the place that the user named. */
  place: string;
  events(): Promise<TraceEvent[]>;
  /** Undefined if it is missing. */
  resource(name: string): Promise<Buffer | undefined>;
}

/** The resources of the trace whose folder has this prefix. */
export function resourcesIn(files: FileSet, prefix: string): StoredTrace['resource'] {
  return async (name) => (RESOURCE_NAME.test(name) ? files.read(`${prefix}${RESOURCE_FOLDER}/${name}`) : undefined);
}

/** The traces that a written page holds. Only its data is taken, so nothing in a page from elsewhere is ever run. */
export function tracesInPage(html: Buffer, file: string, place: string): StoredTrace[] {
  const blocks = blocksOf(html);
  const resource = async (name: string): Promise<Buffer | undefined> => {
    const content = RESOURCE_NAME.test(name) ? blocks.get(name) : undefined;
    return content && Buffer.from(content.toString('latin1'), 'base64');
  };
  const traces = placesIn(blocks.get(DATA_BLOCK)).flatMap((own, index) => {
    const text = blocks.get(eventsBlock(index));
    return text ? [{ place: own || place, resource, events: async () => parseTrace(text.toString(), file) }] : [];
  });
  if (traces.length === 0)
    throw new PaneproofError('INVALID_FILE', `${file} is damaged or cut short: it holds no trace`);
  return traces;
}

function placesIn(data: Buffer | undefined): string[] {
  try {
    return JSON.parse(`${data}`).traces.map(({ place }: TraceSummary) => `${place}`);
  } catch {
    return [];
  }
}

export interface ReadTrace {
  summary: TraceSummary;
  /** Empty if the summary has a problem. */
  events: TraceEvent[];
}

/** Reads one of several traces, where one that cannot be read must not hide the others. */
export async function readStored(trace: StoredTrace): Promise<ReadTrace> {
  const { place } = trace;
  try {
    const events = await trace.events();
    const title = events.find((event) => event.type === 'header')?.title ?? 'Trace';
    const end = events.findLast((event) => event.type === 'end');
    const duration = events.findLast((event) => 'time' in event)?.time ?? 0;
    return { events, summary: { title, place, status: end ? end.status : 'unfinished', duration } };
  } catch (error) {
    if (!(error instanceof PaneproofError)) throw error;
    return { events: [], summary: { title: 'Trace', place, status: undefined, duration: 0, problem: error.message } };
  }
}

/** Throws unless at least one trace can be opened. */
export function checkSummaries(summaries: TraceSummary[]): void {
  const problem = summaries.every((summary) => summary.problem) && summaries[0]?.problem;
  if (problem) throw new PaneproofError('INVALID_FILE', problem);
}
