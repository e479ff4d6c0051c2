import { type Element, Suggester, TreeIndex } from '@paneproof/model';
import type { Result } from '../command.js';
import { checkFields } from '../fields.js';
import { type RenderOptions, renderSnapshot } from './render.js';

/** What only a running app can answer. */
const LIVE_FIELDS = ['scope', 'window', 'root', 'refs', 'wait_for', 'wait_for_gone', 'trace'];

/** The snapshot of a tree from a file. `input` has passed the checks of `snapshot`. */
export function snapshotOfSavedTree(tree: Element, input: RenderOptions & Record<string, unknown>): Result {
  checkFields('a saved tree', input, { among: LIVE_FIELDS });
  const suggester = new Suggester(new TreeIndex(tree));
  return renderSnapshot({ top: tree, name: (each) => ({ selector: suggester.suggest(each) }), hasViews: true }, input);
}
