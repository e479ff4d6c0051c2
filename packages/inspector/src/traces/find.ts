/** Finds the traces in whatever a user has at hand. */
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, PaneproofError, parseTrace, TRACE_FILE, type TraceEvent } from '@paneproof/model';
import { encodingOf, readTrace } from '@paneproof/trace';
import type { FileSet } from '../files/file-set.js';
import { folderFiles, readStart } from '../files/folder.js';
import { isZip, zipFiles } from '../files/zip.js';
import { isPage, MARK_BYTES } from '../html.js';
import { resourcesIn, type StoredTrace, tracesInPage } from './stored.js';

/** CI zips an artifact even if it is a zip already. */
const DEEPEST_ZIP = 2;

/** Takes a trace's folder or file, a page, or a folder or zip with any of these inside. */
export async function findTraces(place: string): Promise<StoredTrace[]> {
  const found = await stat(place).catch(() => undefined);
  if (!found) throw new PaneproofError('INVALID_FILE', `there is no file or folder ${place}`);
  if (found.isDirectory()) return atLeastOne(folderFiles(place));

  const read = (limit?: number): Promise<Buffer> =>
    readStart(place, limit).catch((error) => {
      throw new PaneproofError('INVALID_FILE', `cannot read ${place}: ${messageOf(error)}`);
    });
  const start = await read(MARK_BYTES);
  if (isZip(start)) return atLeastOne(await zipFiles(place, await read()));
  if (isPage('trace', start)) return tracesInPage(await read(), place, '');
  if (isPage('report', start)) return atLeastOne(folderFiles(path.dirname(place)));
  return [{ place: '', events: () => eventsOf(place), resource: resourcesIn(folderFiles(path.dirname(place)), '') }];
}

async function eventsOf(file: string): Promise<TraceEvent[]> {
  const events: TraceEvent[] = [];
  for await (const event of readTrace(file)) events.push(event);
  return events;
}

async function atLeastOne(files: FileSet): Promise<StoredTrace[]> {
  const traces = await tracesIn(files, 0);
  if (traces.length > 0) return traces;
  const isPlaywrights = (await files.list()).some((name) => name.endsWith('.trace'));
  const advice = isPlaywrights
    ? 'It looks like one of Playwright\'s, which "npx playwright show-trace" opens.'
    : "A test that passes leaves one only with desktopTrace: 'on'.";
  throw new PaneproofError('INVALID_FILE', `${files.place} holds no paneproof trace (no ${TRACE_FILE}). ${advice}`);
}

/** A page or a zip beside a trace's folder is a copy of it, so those count only where there is no such folder. */
async function tracesIn(files: FileSet, depth: number): Promise<StoredTrace[]> {
  const names = (await files.list()).sort();
  const traces = names.filter((name) => path.posix.basename(name) === TRACE_FILE).map((name) => traceAt(files, name));
  if (traces.length > 0) return traces;

  for (const name of names.filter((each) => /\.html?$/i.test(each))) {
    const start = await files.read(name, MARK_BYTES);
    const html = start && isPage('trace', start) && (await files.read(name));
    if (html) traces.push(...tracesInPage(html, path.join(files.place, name), name));
  }
  if (traces.length > 0 || depth === DEEPEST_ZIP) return traces;

  for (const name of names.filter((each) => /\.zip$/i.test(each))) {
    const content = await files.read(name);
    const inner = content && (await zipFiles(path.join(files.place, name), content).catch(() => undefined));
    for (const trace of inner ? await tracesIn(inner, depth + 1) : [])
      traces.push({ ...trace, place: path.posix.join(name, trace.place) });
  }
  return traces;
}

function traceAt(files: FileSet, name: string): StoredTrace {
  const prefix = name.slice(0, -TRACE_FILE.length);
  const file = path.join(files.place, name);
  return {
    place: prefix.replace(/\/$/, ''),
    resource: resourcesIn(files, prefix),
    async events() {
      const content = await files.read(name);
      if (!content) throw new PaneproofError('INVALID_FILE', `cannot read ${file}`);
      return parseTrace(new TextDecoder(encodingOf(content)).decode(content), file);
    },
  };
}
