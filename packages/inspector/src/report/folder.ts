/** A report's folder: its page, a page for each trace, and a copy of each attachment. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, PaneproofError } from '@paneproof/model';
import { isText, PICTURE_TYPES, type Report, type ReportAttachment, SHOWN_TEXT_BYTES } from '@paneproof/viewer';
import { readStart } from '../files/folder.js';
import { isPage, MARK_BYTES, PAGE_END, pageStart } from '../html.js';
import { writeTracePage } from '../traces/page.js';

/** The default name. */
export const REPORT_FOLDER = 'paneproof-report';
export const REPORT_PAGE = 'index.html';
const TRACES = 'traces';
const ATTACHMENTS = 'data';
const HASH_LENGTH = 32;
export const TRACE_PAGE_ADDRESS = /^traces\/\d+\.html$/;
export const ATTACHMENT_ADDRESS = /^data\/[0-9a-f]{32}(\.[a-z0-9]{1,16})+$/;
/** What a browser would run. The folder may be opened without our server, so the name must keep it from that. */
const ACTIVE_EXTENSION = /^([smx]?html?|xht|mht|hta|svgz?|xml|xslt?|xsd|rss|atom|rdf|mml)$/;
const UNFINISHED = 'This report was not written to its end.';

interface Attached {
  name: string;
  contentType: string;
  path?: string;
  body?: Buffer;
}

/** Takes out of an attachment what no report may hold. */
type Redactor = (content: Buffer, contentType: string) => Uint8Array;

/** Refuses a folder that holds anything but an earlier report. */
export function checkReportFolder(folder: string): void {
  let problem = 'it is not empty, and holds no earlier report';
  try {
    if (!existsSync(folder) || readdirSync(folder).every((name) => name.startsWith('.'))) return;
    const page = path.join(folder, REPORT_PAGE);
    if (existsSync(page) && isPage('report', readStart(page, MARK_BYTES))) return;
  } catch (error) {
    problem = messageOf(error);
  }
  const message = `the HTML report cannot go to ${folder}: ${problem}. Give the reporter another outputFolder.`;
  throw new PaneproofError('INVALID_ARGUMENT', message);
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
    for (const name of [TRACES, ATTACHMENTS])
      await rm(path.join(folder, name), { recursive: true, force: true, maxRetries: 3 });
    return writer;
  }

  /** Resolves to the address of the trace's page. */
  async addTrace(trace: string): Promise<string> {
    const address = `${TRACES}/${++this.#traces}.html`;
    await writeTracePage(trace, path.join(this.#folder, address));
    return address;
  }

  /** What cannot be copied is said in its place. */
  async addAttachment(attachment: Attached): Promise<ReportAttachment> {
    const { name, contentType, path: file, body = Buffer.alloc(0) } = attachment;
    try {
      const content = file === undefined ? body : Buffer.from(this.#redact(await readFile(file), contentType));
      const hash = createHash('sha256').update(content).digest('hex').slice(0, HASH_LENGTH);
      const address = `${ATTACHMENTS}/${hash}.${extensionOf(attachment)}`;
      await this.#write(address, content);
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
    await writeFile(file, content);
  }
}

function extensionOf({ name, contentType, path: file }: Attached): string {
  const picture = Object.keys(PICTURE_TYPES).find((extension) => PICTURE_TYPES[extension] === contentType);
  const own = /\.([a-z0-9]{1,16})$/.exec((file ?? name).toLowerCase())?.[1];
  const extension = picture ?? own ?? (isText(contentType) ? 'txt' : 'bin');
  return ACTIVE_EXTENSION.test(extension) ? `${extension}.txt` : extension;
}
