import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { type App, type Element, openDesktop, readSavedTree, type TreeView } from '@paneproof/api';
import { PaneproofError, printOutline } from '@paneproof/model';
import type { Result } from './report.js';

export interface SnapshotOptions {
  app?: string;
  hidden?: boolean;
  view?: TreeView;
  timeout?: number;
  /** Whether the words came after `--`, and so are a command whatever they look like. */
  launch: boolean;
}

/** An app that has just started is still filling its window. It counts as ready once it stays the same for this long. */
const QUIET = 200;
const MOST_READS = 10;
const EXECUTABLE = 0o111;

export async function snapshot(
  [command, ...args]: string[],
  { app: name, hidden, view, timeout, launch }: SnapshotOptions,
): Promise<Result> {
  if ((command === undefined) === (name === undefined)) {
    throw new PaneproofError(
      'INVALID_ARGUMENT',
      'give either a command to launch, as in "snapshot -- mousepad", or --app NAME, or a saved tree',
    );
  }
  if (command !== undefined && !launch && args.length === 0 && isSavedTree(command)) {
    const tree = await readSavedTree(command, { view });
    return { text: printOutline(tree, { hidden }), data: tree };
  }
  const desktop = await openDesktop({ headless: name === undefined ? undefined : false, timeout });
  try {
    const tree =
      name === undefined
        ? await settledTree(await desktop.launch({ command, args, timeout }), { hidden, view })
        : await (await desktop.attach(/^\d+$/.test(name) ? { pid: Number(name) } : { name })).tree({ hidden, view });
    return { text: printOutline(tree, { hidden }), data: tree };
  } finally {
    await desktop.close();
  }
}

/** PowerShell may swallow the `--`, so a word without it can still be a command. */
function isSavedTree(word: string): boolean {
  if (/\.(a11ytest|snapshot|json)$/i.test(word)) return true;
  const stats = statSync(word, { throwIfNoEntry: false });
  const isProgram =
    process.platform === 'win32' ? /\.(exe|com|bat|cmd)$/i.test(word) : ((stats?.mode ?? 0) & EXECUTABLE) !== 0;
  return stats?.isFile() === true && !isProgram;
}

async function settledTree(app: App, options: Pick<SnapshotOptions, 'hidden' | 'view'>): Promise<Element> {
  let tree = await app.tree(options);
  for (let reads = 1; reads < MOST_READS; reads++) {
    await delay(QUIET);
    const before = printOutline(tree);
    tree = await app.tree(options);
    if (before && before === printOutline(tree)) break;
  }
  return tree;
}
