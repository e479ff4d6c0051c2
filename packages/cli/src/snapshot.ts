/** What only the command line's `snapshot` can look at: an app that it launches for the purpose, or a saved tree. */

import { readSavedTree, type TreeView } from '@paneproof/api';
import { invalid } from '@paneproof/model';
import { checkRequest, type Reply, snapshotOfSavedTree, succeeded, Workbench } from '@paneproof/tools';
import type { Command } from 'commander';
import { savedTreeIn, waitUntilSettled, withApp } from './subject.js';

interface Input extends Record<string, unknown> {
  app?: string;
  hidden?: boolean;
  view?: TreeView;
  timeout?: number;
}

export function addSnapshotSubject(command: Command): void {
  command
    .usage('[options] [-- COMMAND... | FILE]')
    .argument(
      '[command...]',
      "the app to launch, or a saved tree: Accessibility Insights' .a11ytest or .snapshot, or our JSON",
    );
}

/** Nothing if the snapshot is of a desktop that is there already. */
export async function snapshotOfSubject(
  command: Command,
  input: Input,
  { launch }: { launch: boolean },
): Promise<Reply | undefined> {
  const words = command.args;
  const { app, hidden, view, timeout } = input;
  if (words.length === 0) {
    if (command.opts().session || (app ?? input.scope ?? input.window ?? input.root ?? input.refs)) return undefined;
    throw invalid(
      'give either a command to launch, as in "snapshot -- mousepad", or --app NAME, --scope, --session or a saved tree',
    );
  }
  if (command.getOptionValueSource('session') === 'cli')
    throw invalid('in a session, launch the app with "window launch", and then take the snapshot');
  const file = savedTreeIn('snapshot', words, { app, launch });
  checkRequest('snapshot', input);
  if (file !== undefined) return succeeded(snapshotOfSavedTree(await readSavedTree(file, { view }), input));
  if (input.refs) throw invalid('refs would end with the app. Launch it in a session: see "paneproof session --help".');
  return withApp(words, { timeout, launch }, async (launched, desktop) => {
    await waitUntilSettled(launched, { hidden, view });
    return new Workbench(desktop).handle('snapshot', input);
  });
}
