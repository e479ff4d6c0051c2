import { readSavedTree, type TreeView } from '@paneproof/api';
import { printOutline } from '@paneproof/model';
import type { Result } from './report.js';
import { type SubjectOptions, savedTreeIn, settledTree, withApp } from './subject.js';

export interface SnapshotOptions extends SubjectOptions {
  hidden?: boolean;
  view?: TreeView;
}

export async function snapshot(words: string[], options: SnapshotOptions): Promise<Result> {
  const { hidden, view } = options;
  const file = savedTreeIn('snapshot', words, options);
  const tree = await (file === undefined
    ? withApp(words, options, (app) =>
        options.app === undefined ? settledTree(app, { hidden, view }) : app.tree({ hidden, view }),
      )
    : readSavedTree(file, { view }));
  return { text: printOutline(tree, { hidden }), data: tree };
}
