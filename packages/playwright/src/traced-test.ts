import path from 'node:path';
import { callSiteIn } from '@paneproof/engine';
import { showTraceCommand } from '@paneproof/model';
import { TRACE_NAME, type TracedTest } from '@paneproof/testkit';
import type { TestInfo, TestInfoError } from '@playwright/test';

/** What the recorder needs of a Playwright test. */
export function tracedTestOf(info: TestInfo): TracedTest {
  return {
    outputDir: info.outputDir,
    attachments: info.attachments,
    outcome: () => ({ status: info.status, errors: info.errors.map(describeError) }),
    annotate: (annotation) => void info.annotations.push(annotation),
    attachTrace(dir) {
      // Playwright prints a text attachment with the failure.
      const body = Buffer.from(showTraceCommand(path.relative(process.cwd(), dir), process.platform));
      info.attachments.push({ name: `${TRACE_NAME}-command`, contentType: 'text/plain', body });
    },
  };
}

function describeError({ message, value, stack = '' }: TestInfoError) {
  // A message may quote another stack, whose frames are not this error's.
  return { message: message ?? `Thrown: ${value}`, location: callSiteIn(stack.replace(message ?? '', '')).location };
}
