import {
  encodingOf,
  invalidFile,
  PaneproofError,
  parseTrace,
  RESOURCE_FOLDER,
  RESOURCE_NAME,
  unlessFails,
} from '@paneproof/model';
import { DATA_BLOCK, eventsBlock, type TraceSummary } from '@paneproof/viewer';
import type { FileSet } from '../files/file-set.js';
import { blocksOf } from '../html.js';

/** A summary needs only this many bytes of each end of a trace. */
export const END_LENGTH = 100_000;

/** A trace, wherever it lies. */
export interface StoredTrace {
  /** For messages. */
  file: string;
  /** Its folder or page, from the place that the user named. */
  place: string;
  /** Its JSONL. */
  content(): Buffer;
  /** Undefined if it is missing. */
  resource(name: string): Buffer | undefined;
}

/** The text of a file, or of a part of it. */
export function decode(content: Buffer, part = content): string {
  return new TextDecoder(encodingOf(content)).decode(part);
}

/** The resources of the trace whose folder has this prefix. */
export function resourcesIn(files: FileSet, prefix: string): StoredTrace['resource'] {
  return (name) => (RESOURCE_NAME.test(name) ? files.read(`${prefix}${RESOURCE_FOLDER}/${name}`) : undefined);
}

/** The traces that a written page holds. Only its data is taken, so nothing in a page from elsewhere is ever run. */
export function tracesInPage(html: Buffer, file: string, place: string): StoredTrace[] {
  const blocks = blocksOf(html);
  const resource = (name: string): Buffer | undefined => {
    const content = RESOURCE_NAME.test(name) ? blocks.get(name) : undefined;
    return content && Buffer.from(content.toString('latin1'), 'base64');
  };
  const traces = placesIn(blocks.get(DATA_BLOCK)).flatMap((own, index) => {
    const content = blocks.get(eventsBlock(index));
    return content ? [{ file, place: own || place, resource, content: () => content }] : [];
  });
  if (traces.length === 0) throw invalidFile(`${file} is damaged or cut short: it holds no trace`);
  return traces;
}

function placesIn(data: Buffer | undefined): string[] {
  return (
    unlessFails("reading a page's traces", () =>
      JSON.parse(`${data}`).traces.map(({ place }: TraceSummary) => `${place}`),
    ) ?? []
  );
}

/** One that cannot be read must not hide the others, so this throws only if none can. */
export function summariesOf(traces: StoredTrace[]): TraceSummary[] {
  const summaries = traces.map(summaryOf);
  const problem = summaries.every((summary) => summary.problem) && summaries[0]?.problem;
  if (problem) throw invalidFile(problem);
  return summaries;
}

function summaryOf(trace: StoredTrace): TraceSummary {
  const { file, place } = trace;
  try {
    const events = parseTrace(endsOf(trace.content()), file);
    const title = events.find((event) => event.type === 'header')?.title ?? 'Trace';
    const end = events.findLast((event) => event.type === 'end');
    const duration = events.findLast((event) => 'time' in event)?.time ?? 0;
    return { title, place, status: end ? end.status : 'unfinished', duration };
  } catch (error) {
    if (!(error instanceof PaneproofError)) throw error;
    return { title: 'Trace', place, status: undefined, duration: 0, problem: error.message };
  }
}

/** The two lines at the cut are damaged, which does a summary no harm. */
function endsOf(content: Buffer): string {
  if (content.length <= 2 * END_LENGTH) return decode(content);
  // An even place lies between two units of UTF-16 too.
  const tail = content.subarray(content.length - END_LENGTH - (content.length % 2));
  return `${decode(content.subarray(0, END_LENGTH))}\n${decode(content, tail)}`;
}
