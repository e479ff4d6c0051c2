import { typedTexts } from '@paneproof/model';
import type { Run } from './outcome.js';

/** Fields whose values are ours or are paths. */
const STRUCTURE = new Set(['status', 'expectedStatus', 'category', 'type', 'contentType', 'file', 'path', 'frames']);

/** Takes each password that any worker typed out of the results, before a reporter writes them. */
export function redactRun(run: Run): void {
  run.errors.splice(0, run.errors.length, ...typedTexts.redactData(run.errors, STRUCTURE));
  for (const result of run.tests.flatMap(({ results }) => results)) {
    Object.assign(result, typedTexts.redactData(result, STRUCTURE));
    for (const stream of ['stdout', 'stderr'] as const) result[stream] = typedTexts.redactOutput(result[stream]);
    for (const attachment of result.attachments)
      attachment.body &&= Buffer.from(typedTexts.redactContent(attachment.body, attachment.contentType));
  }
}
