/** A report's folder: its page, a page for each trace, and a copy of each attachment. */

import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { invalid, messageOf } from '@paneproof/model';
import {
  type FoundFile,
  isNamedByContent,
  listFolder,
  nameByContent,
  removeOwn,
  statsOf,
  writeWhole,
} from '@paneproof/state';
import type { TestAttachment } from '@paneproof/trace';
import {
  isText,
  type PageName,
  PICTURE_TYPES,
  type Report,
  type ReportAttachment,
  SHOWN_TEXT_BYTES,
} from '@paneproof/viewer';
import { readStart } from '../files/folder.js';
import { isPage, MARK_BYTES, PAGE_END, pageStart } from '../html.js';
import { writeTracePage } from '../traces/page.js';

/** The default name. */
export const REPORT_FOLDER = 'paneproof-report';
export const REPORT_PAGE = 'index.html';
const TRACES = 'traces';
const ATTACHMENTS = 'data';
export const TRACE_PAGE_ADDRESS = /^traces\/\d+\.html$/;
export const ATTACHMENT_ADDRESS = /^data\/[0-9a-f]{32}(\.[a-z0-9]{1,16})+$/;
/** What a browser would run. The folder may be opened without our server, so the name must keep it from that. */
const ACTIVE_EXTENSION = /^([smx]?html?|xht|mht|hta|svgz?|xml|xslt?|xsd|rss|atom|rdf|mml)$/;
const UNFINISHED = 'This report was not written to its end.';

/** Takes out of an attachment what no report may hold. */
type Redactor = (content: Buffer, contentType: string) => Uint8Array;

/** Refuses a folder that is neither empty nor an earlier report's. */
export function checkReportFolder(folder: string): void {
  const problem = problemWith(folder);
  if (problem === undefined) return;
  const message = `the HTML report cannot go to ${folder}: ${problem}. Give the reporter another outputFolder.`;
  throw invalid(message);
}

function problemWith(folder: string): string | undefined {
  try {
    if (listFolder(folder).every((name) => name.startsWith('.'))) return undefined;
    if (!isOwnPage('report', path.join(folder, REPORT_PAGE))) return 'it is not empty, and holds no earlier report';
    const taken = [TRACES, ATTACHMENTS].find((name) => statsOf(path.join(folder, name))?.isDirectory() === false);
    return taken && `its "${taken}" is a link or a file, where the report needs a folder`;
  } catch (error) {
    return messageOf(error);
  }
}

function isOwnPage(page: PageName, file: string): boolean {
  return statsOf(file)?.isFile() === true && isPage(page, readStart(file, MARK_BYTES));
}

/** Each file of a report proves itself: a page by its mark, and an attachment by the hash in its name. */
function isOfReport({ file, name }: FoundFile): boolean {
  if (TRACE_PAGE_ADDRESS.test(name)) return isOwnPage('trace', file);
  return ATTACHMENT_ADDRESS.test(name) ? isNamedByContent(file) : name === TRACES || name === ATTACHMENTS;
}

export class ReportWriter {
  readonly #folder: string;
  readonly #redact: Redactor;
  #traces = 0;

  private constructor(folder: string, redact: Redactor) {
    this.#folder = folder;
    this.#redact = redact;
  }

  /** Removes what an earlier report wrote to the folder, and nothing else. */
  static async start(folder: string, redact: Redactor): Promise<ReportWriter> {
    checkReportFolder(folder);
    const writer = new ReportWriter(folder, redact);
    // This marks the folder as a report's, even if the run is killed now.
    await writer.writePage({
      title: 'Test report',
      startTime: Date.now(),
      duration: 0,
      errors: [UNFINISHED],
      tests: [],
    });
    for (const name of [TRACES, ATTACHMENTS]) removeOwn(folder, name, isOfReport);
    return writer;
  }

  /** Resolves to the address of the trace's page. */
  async addTrace(trace: string): Promise<string> {
    let address: string;
    do address = `${TRACES}/${++this.#traces}.html`;
    while (statsOf(path.join(this.#folder, address)));
    await writeTracePage(trace, path.join(this.#folder, address));
    return address;
  }

  /** What cannot be copied is said in its place. */
  async addAttachment(attachment: TestAttachment): Promise<ReportAttachment> {
    const { name, contentType, path: file, body = Buffer.alloc(0) } = attachment;
    try {
      const content = file === undefined ? body : Buffer.from(this.#redact(await readFile(file), contentType));
      const address = `${ATTACHMENTS}/${nameByContent(content, extensionOf(attachment))}`;
      const copy = path.join(this.#folder, address);
      if (!statsOf(copy)) await this.#write(address, content);
      else if (!isNamedByContent(copy)) throw new Error(`${copy} has been changed, and is left as it is`);
      if (!isText(contentType)) return { name, contentType, address };
      const text = content.toString('utf8', 0, SHOWN_TEXT_BYTES) + (content.length > SHOWN_TEXT_BYTES ? '…' : '');
      return { name, contentType, address, text };
    } catch (error) {
      return { name, contentType, problem: messageOf(error) };
    }
  }

  writePage(report: Report): Promise<void> {
    return this.#write(REPORT_PAGE, pageStart('report', report) + PAGE_END);
  }

  async #write(address: string, content: string | Buffer): Promise<void> {
    const file = path.join(this.#folder, address);
    await mkdir(path.dirname(file), { recursive: true });
    writeWhole(file, content);
  }
}

function extensionOf({ name, contentType, path: file }: TestAttachment): string {
  const picture = Object.keys(PICTURE_TYPES).find((extension) => PICTURE_TYPES[extension] === contentType);
  const own = /\.([a-z0-9]{1,16})$/.exec((file ?? name).toLowerCase())?.[1];
  const extension = picture ?? own ?? (isText(contentType) ? 'txt' : 'bin');
  return ACTIVE_EXTENSION.test(extension) ? `${extension}.txt` : extension;
}
