/** Finds the traces in whatever a user has at hand. */
import path from 'node:path';
import { ignoreError, invalidFile, parseTrace, TRACE_FILE } from '@paneproof/model';
import type { FileSet } from '../files/file-set.js';
import { folderFiles, kindAt, readStart } from '../files/folder.js';
import { isZip, zipFiles } from '../files/zip.js';
import { isPage, MARK_BYTES } from '../html.js';
import { decode, END_LENGTH, resourcesIn, type StoredTrace, tracesInPage } from './stored.js';

/** CI zips an artifact even if it is a zip already. */
const DEEPEST_ZIP = 2;

/** Takes a trace's folder or file, a page, or a folder or zip with any of these inside. */
export async function findTraces(place: string): Promise<StoredTrace[]> {
  const kind = kindAt(place);
  if (!kind) throw invalidFile(`there is no file or folder ${place}`);
  if (kind === 'folder') return atLeastOne(folderFiles(place));

  const start = readStart(place, END_LENGTH);
  const beside = folderFiles(path.dirname(place));
  if (isZip(start)) return atLeastOne(await zipFiles(place, readStart(place)));
  if (isPage('trace', start)) return tracesInPage(readStart(place), place, '');
  if (isPage('report', start)) return atLeastOne(beside);
  // A large file of another kind is refused before all of it is read.
  parseTrace(decode(start), place);
  return [{ file: place, place: '', content: () => readStart(place), resource: resourcesIn(beside, '') }];
}

async function atLeastOne(files: FileSet): Promise<StoredTrace[]> {
  const traces = await tracesIn(files, 0);
  if (traces.length > 0) return traces;
  const isPlaywrights = files.list().some((name) => name.endsWith('.trace'));
  const advice = isPlaywrights
    ? 'It looks like one of Playwright\'s, which "npx playwright show-trace" opens.'
    : "A test that passes leaves one only with desktopTrace: 'on'.";
  throw invalidFile(`${files.place} holds no paneproof trace (no ${TRACE_FILE}). ${advice}`);
}

/** A page or a zip beside a trace's folder is a copy of it, so those count only where there is no such folder. */
async function tracesIn(files: FileSet, depth: number): Promise<StoredTrace[]> {
  const names = files.list().sort();
  const traces = names.filter((name) => path.posix.basename(name) === TRACE_FILE).map((name) => traceAt(files, name));
  if (traces.length > 0) return traces;

  for (const name of names.filter((each) => /\.html?$/i.test(each))) {
    const html = isPage('trace', files.read(name, MARK_BYTES)) && files.read(name);
    if (html) traces.push(...tracesInPage(html, path.join(files.place, name), name));
  }
  if (traces.length > 0 || depth === DEEPEST_ZIP) return traces;

  for (const name of names.filter((each) => /\.zip$/i.test(each))) {
    const content = files.read(name);
    const inner =
      content && (await zipFiles(path.join(files.place, name), content).catch(ignoreError('opening an inner zip')));
    for (const trace of inner ? await tracesIn(inner, depth + 1) : [])
      traces.push({ ...trace, place: path.posix.join(name, trace.place) });
  }
  return traces;
}

function traceAt(files: FileSet, name: string): StoredTrace {
  const prefix = name.slice(0, -TRACE_FILE.length);
  const file = path.join(files.place, name);
  return {
    file,
    place: prefix.replace(/\/$/, ''),
    resource: resourcesIn(files, prefix),
    content() {
      const content = files.read(name);
      if (!content) throw invalidFile(`cannot read ${file}`);
      return content;
    },
  };
}
