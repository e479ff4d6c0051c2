import { setTimeout as delay } from 'node:timers/promises';
import { type App, type Element, openDesktop } from '@paneproof/api';
import { PaneproofError, printOutline } from '@paneproof/model';
import type { Result } from './report.js';

export interface SnapshotOptions {
  app?: string;
  hidden?: boolean;
  timeout?: number;
}

/** An app that has just started is still filling its window. It counts as ready once it stays the same for this long. */
const QUIET = 200;
const MOST_READS = 10;

export async function snapshot(
  [command, ...args]: string[],
  { app: name, hidden, timeout }: SnapshotOptions,
): Promise<Result> {
  if ((command === undefined) === (name === undefined)) {
    throw new PaneproofError(
      'INVALID_ARGUMENT',
      'give either a command to launch, as in "snapshot -- mousepad", or --app NAME',
    );
  }
  const desktop = await openDesktop({ headless: name === undefined ? undefined : false, timeout });
  try {
    const tree =
      name === undefined
        ? await settledTree(await desktop.launch({ command, args, timeout }), hidden)
        : await (await desktop.attach(/^\d+$/.test(name) ? { pid: Number(name) } : { name })).tree({ hidden });
    return { text: printOutline(tree, { hidden }), data: tree };
  } finally {
    await desktop.close();
  }
}

async function settledTree(app: App, hidden: boolean | undefined): Promise<Element> {
  let tree = await app.tree({ hidden });
  for (let reads = 1; reads < MOST_READS; reads++) {
    await delay(QUIET);
    const before = printOutline(tree);
    tree = await app.tree({ hidden });
    if (before && before === printOutline(tree)) break;
  }
  return tree;
}
