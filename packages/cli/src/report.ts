import { PaneproofError } from '@paneproof/model';

export const EXIT = { ok: 0, failed: 1, usage: 2 } as const;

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
  process.exitCode = code === 'INVALID_ARGUMENT' || code === 'INVALID_SELECTOR' ? EXIT.usage : EXIT.failed;
}
