import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf, PaneproofError, resourcesOf } from '@paneproof/model';
import { eventsBlock, type TracePageData } from '@paneproof/viewer';
import { block, inertJson, PAGE_END, pageStart } from '../html.js';
import { findTraces } from './find.js';
import { checkSummaries, type ReadTrace, readStored, type StoredTrace } from './stored.js';

type Content = ReadTrace & Pick<StoredTrace, 'resource'>;

/** How many resources are read at once. */
const BATCH = 32;

/**
 * Writes the viewer and a trace as one HTML file, which needs no server and no network. `trace` is whatever
 * `show-trace` takes. If that holds several traces, so does the page. Throws `INVALID_FILE`.
 */
export async function writeTracePage(trace: string, outFile: string): Promise<void> {
  const contents: Content[] = [];
  for (const stored of await findTraces(trace))
    contents.push({ ...(await readStored(stored)), resource: stored.resource });
  checkSummaries(contents.map(({ summary }) => summary));

  // A full disk must leave neither half a page nor a ruined older one.
  const draft = path.join(path.dirname(outFile), `.${randomUUID()}.tmp`);
  try {
    await mkdir(path.dirname(outFile), { recursive: true });
    await pipeline(piecesOf(contents), createWriteStream(draft));
    await rename(draft, outFile);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new PaneproofError('INVALID_FILE', `cannot write ${outFile}: ${messageOf(error)}`, { cause: error });
  }
}

async function* piecesOf(contents: Content[]): AsyncGenerator<string> {
  const data: TracePageData = { served: false, traces: contents.map(({ summary }) => summary) };
  yield pageStart('trace', data);
  for (const [index, { events }] of contents.entries())
    if (events.length > 0) yield block(eventsBlock(index), events.map(inertJson).join('\n'));

  const written = new Set<string>();
  for (const { events, resource } of contents) {
    const names = [...new Set(events.flatMap(resourcesOf))].filter((name) => !written.has(name));
    const blockOf = async (name: string): Promise<string> => {
      const content = await resource(name);
      if (!content) return '';
      written.add(name);
      return block(name, content.toString('base64'));
    };
    for (let at = 0; at < names.length; at += BATCH)
      yield (await Promise.all(names.slice(at, at + BATCH).map(blockOf))).join('');
  }
  yield PAGE_END;
}
