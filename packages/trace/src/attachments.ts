import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '@paneproof/model';
import { storeAttachment } from './content.js';
import type { Emit } from './timeline.js';
import type { TraceWriter } from './writer.js';

/** As both runners keep one. */
export interface TestAttachment {
  name: string;
  contentType: string;
  path?: string;
  body?: Buffer;
}

const LARGEST_MEGABYTES = 20;

/** Copies a test's attachment into the trace, or says why not. */
export function copyAttachment(writer: TraceWriter, emit: Emit, attachment: TestAttachment, step?: number): void {
  const { name, contentType, path: file, body = Buffer.alloc(0) } = attachment;
  try {
    if ((file ? statSync(file).size : body.length) > LARGEST_MEGABYTES * 2 ** 20)
      throw new Error(`it is larger than ${LARGEST_MEGABYTES} MB`);
    const resource = storeAttachment(writer, file ? readFileSync(file) : body, contentType, extensionOf(attachment));
    emit({ type: 'attachment', name, contentType, resource, step });
  } catch (error) {
    emit({ type: 'warning', message: `The attachment ${JSON.stringify(name)} is left out: ${messageOf(error)}.` });
  }
}

function extensionOf({ name, contentType, path: file = name }: TestAttachment): string {
  const fits = (extension: string | undefined): boolean => /^[a-z0-9]{1,16}$/.test(extension ?? '');
  const ofType = contentType.startsWith('text/plain') ? 'txt' : contentType.split(/[/;]/)[1];
  return [path.extname(file).slice(1).toLowerCase(), ofType].find(fits) ?? 'bin';
}
