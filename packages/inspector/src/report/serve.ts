import path from 'node:path';
import { invalidFile, type PaneproofError } from '@paneproof/model';
import { PICTURE_TYPES } from '@paneproof/viewer';
import type { PageServer } from '../access.js';
import type { FileSet } from '../files/file-set.js';
import { folderFiles, kindAt, readStart } from '../files/folder.js';
import { isZip, zipFiles } from '../files/zip.js';
import { isPage, MARK_BYTES } from '../html.js';
import { serveSite } from '../server.js';
import { ATTACHMENT_ADDRESS, REPORT_PAGE, TRACE_PAGE_ADDRESS } from './folder.js';

/** Every other attachment is offered for download. */
const SHOWN_TYPES = new Map([...Object.entries(PICTURE_TYPES), ['txt', 'text/plain; charset=utf-8']]);

/** Serves a report, given its folder, its page, or a folder or zip that holds it. */
export async function serveReport(place: string, port?: number): Promise<PageServer> {
  const files = await filesAt(place);
  const prefix = findReport(files);
  return serveSite(port, (given) => {
    const address = given || REPORT_PAGE;
    const isOwnPage = address === REPORT_PAGE || TRACE_PAGE_ADDRESS.test(address);
    const content = (isOwnPage || ATTACHMENT_ADDRESS.test(address)) && files.read(prefix + address);
    if (!content) return undefined;
    return isOwnPage
      ? { page: content }
      : { file: content, contentType: SHOWN_TYPES.get(path.extname(address).slice(1)) };
  });
}

async function filesAt(place: string): Promise<FileSet> {
  const kind = kindAt(place);
  if (!kind) throw noReport(place);
  if (kind === 'folder') return folderFiles(place);
  const start = readStart(place, MARK_BYTES);
  if (isZip(start)) return zipFiles(place, readStart(place));
  if (isPage('report', start)) return folderFiles(path.dirname(place));
  throw noReport(place);
}

/** The prefix of the report's files. */
function findReport(files: FileSet): string {
  const named = files.list().filter((name) => path.posix.basename(name) === REPORT_PAGE);
  const pages = named.filter((name) => isPage('report', files.read(name, MARK_BYTES)));
  if (pages.includes(REPORT_PAGE)) return '';
  const [page, another] = pages.sort();
  if (page === undefined) throw noReport(files.place);
  if (another === undefined) return page.slice(0, -REPORT_PAGE.length);
  const folders = pages.map((name) => `\n  ${path.join(files.place, path.dirname(name))}`).join('');
  throw invalidFile(`${files.place} holds several reports. Open one of these folders:${folders}`);
}

function noReport(place: string): PaneproofError {
  const advice = '"npx paneproof test --reporter=html" writes one.';
  return invalidFile(`there is no paneproof report at ${place}. ${advice}`);
}
