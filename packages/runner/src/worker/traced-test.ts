import path from 'node:path';
import { TRACE_FILE } from '@paneproof/model';
import { TRACE_NAME, type TracedTest } from '@paneproof/testkit';
import { type Attachment, TRACE_TYPE } from '../results.js';
import type { Attempt } from './attempt.js';
import { send } from './channel.js';

/** What the recorder needs of an attempt. */
export function tracedTestOf(attempt: Attempt): TracedTest {
  const { attachments, annotations, errors, info } = attempt;
  return {
    project: info.project.name,
    retry: info.retry,
    outputDir: info.outputDir,
    attachments,
    outcome: () => ({ status: attempt.status, errors }),
    annotate: (annotation) => void annotations.push(annotation),
    onTraceStart(dir) {
      // This puts the trace into the journal, in case the run is killed.
      info.outputPath(path.basename(dir));
      void send({ type: 'trace', attachment: attachmentOf(dir) });
    },
    attachTrace: (dir) => void attachments.push(attachmentOf(dir)),
  };
}

function attachmentOf(dir: string): Attachment {
  return { name: TRACE_NAME, contentType: TRACE_TYPE, path: path.join(dir, TRACE_FILE) };
}
