import { PaneproofError } from '@paneproof/model';
import type { Reply } from '@paneproof/tools';

export const EXIT = { ok: 0, failed: 1, usage: 2 } as const;
export const JSON_OPTION = ['--json', 'print one JSON envelope'] as const;

/** What a command has to say: `text` to people, `data` to programs. */
export interface Result {
  text: string;
  data: unknown;
}

export function printResult({ text, data }: Result, json: boolean): void {
  process.stdout.write(json ? `${JSON.stringify({ ok: true, data })}\n` : text);
}

/** Prints a failure and sets the exit status. Anything but our own error is a bug, and keeps its stack. */
export function printFailure(error: unknown, json: boolean): void {
  if (!(error instanceof PaneproofError)) throw error;
  const { code, retry } = error;
  // The library names the method that failed, which means nothing on a command line.
  const message = error.message.replace(/^(openDesktop|audit|[a-z]+\.[a-zA-Z]+): /, '');
  if (json) process.stdout.write(`${JSON.stringify({ ok: false, error: { code, message, retry } })}\n`);
  else process.stderr.write(`paneproof: ${message}\n`);
  process.exitCode = statusFor(code);
}

/** Prints the answer of a table command, and sets the exit status. */
export function printReply({ envelope, text }: Reply, json: boolean): void {
  if (json) process.stdout.write(`${JSON.stringify(envelope)}\n`);
  else if (!envelope.ok) process.stderr.write(`paneproof: ${text}\n`);
  else if (text !== '') process.stdout.write(`${text}\n`);
  if (!envelope.ok) process.exitCode = statusFor(envelope.error.code);
}

function statusFor(code: string): number {
  return code === 'INVALID_ARGUMENT' || code === 'INVALID_SELECTOR' ? EXIT.usage : EXIT.failed;
}
