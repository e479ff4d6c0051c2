/** What `snapshot` and `audit` look at: a command to launch, a running app, or a saved tree. */

import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { type App, type Desktop, openDesktop, type TreeView } from '@paneproof/api';
import { closeIgnoringCrashes } from '@paneproof/engine';
import { invalid, printOutline } from '@paneproof/model';

export interface SubjectOptions {
  app?: string;
  timeout?: number;
  /** Whether the words came after `--`, and so are a command whatever they look like. */
  launch: boolean;
}

/** An app that has just started is still filling its window. It counts as ready once it stays the same for this long. */
const QUIET = 200;
const MOST_READS = 10;
const EXECUTABLE = 0o111;

/** The file, if the words name a saved tree. It throws unless they or `--app` name exactly one thing. */
export function savedTreeIn(
  verb: string,
  [word, ...rest]: string[],
  { app, launch }: SubjectOptions,
): string | undefined {
  if ((word === undefined) === (app === undefined)) {
    throw invalid(`give either a command to launch, as in "${verb} -- mousepad", or --app NAME, or a saved tree`);
  }
  return word !== undefined && !launch && rest.length === 0 && isSavedTree(word) ? word : undefined;
}

/** PowerShell may swallow the `--`, so a word without it can still be a command. */
function isSavedTree(word: string): boolean {
  if (/\.(a11ytest|snapshot|json)$/i.test(word)) return true;
  const stats = statSync(word, { throwIfNoEntry: false });
  const isProgram =
    process.platform === 'win32' ? /\.(exe|com|bat|cmd)$/i.test(word) : ((stats?.mode ?? 0) & EXECUTABLE) !== 0;
  return stats?.isFile() === true && !isProgram;
}

/** Launches the command, or attaches to `--app` on the current desktop, for as long as `body` runs. */
export async function withApp<T>(
  [command, ...args]: string[],
  { app: name, timeout, allowFocus }: SubjectOptions & { allowFocus?: true },
  body: (app: App, desktop: Desktop) => Promise<T>,
): Promise<T> {
  const desktop = await openDesktop({ headless: name === undefined ? undefined : false, timeout, allowFocus });
  try {
    if (name === undefined) return await body(await desktop.launch({ command, args, timeout }), desktop);
    return await body(await desktop.attach(/^\d+$/.test(name) ? { pid: Number(name) } : { name }), desktop);
  } finally {
    await closeIgnoringCrashes(desktop);
  }
}

export async function waitUntilSettled(app: App, options?: { hidden?: boolean; view?: TreeView }): Promise<void> {
  let outline = printOutline(await app.tree(options));
  for (let reads = 1; reads < MOST_READS; reads++) {
    await delay(QUIET);
    const before = outline;
    outline = printOutline(await app.tree(options));
    if (before && before === outline) return;
  }
}
