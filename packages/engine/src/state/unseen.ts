/** What a state leaves out of password fields and large containers, for a caller that must know that nothing has changed. */

import {
  describeElement,
  flatten,
  hasState,
  type LiveElement,
  needsOf,
  PaneproofError,
  parseSelector,
  TreeIndex,
  textOf,
} from '@paneproof/model';
import { allShown } from '@paneproof/state';
import { retryStep, Step } from '../calls/step.js';
import { readAllRows } from '../containers.js';
import type { App } from '../objects/app.js';
import { targetOf } from '../objects/internals.js';
import { matchInTime } from '../time-limit.js';

/** One such element. Without `content`, what it holds cannot be read. */
export interface Unseen {
  element: string;
  content: string | undefined;
}

export function readUnseen(
  app: App,
  { ignore = [], timeout }: { ignore?: readonly string[]; timeout: number },
): Promise<Unseen[]> {
  const target = targetOf(app, 'the app');
  const selectors = ignore.map((text) => parseSelector(text));
  const facets = [...new Set(['values', ...selectors.flatMap((selector) => needsOf(selector).facets)] as const)];
  return retryStep(target, Step.read('app.captureState', 'Capture state of'), { timeout }, async (call) => {
    const root = await target.app.driver.read({ facets, hidden: true }, call.signal);
    const index = new TreeIndex(allShown(root));
    const ignored = new Set(
      selectors.flatMap((each) => matchInTime(call, each, index).flatMap(flatten)).map(({ key }) => key),
    );
    const contentOf = async (element: LiveElement): Promise<string | undefined> => {
      if (hasState(element, 'password')) return element.passwordLength === 0 ? '' : undefined;
      if (!(await readAllRows(call, target.app, element, ['text']))) return undefined;
      return JSON.stringify(
        flatten(element).map((each) => [each.children.length === 0 && textOf(each), hasState(each, 'checked')]),
      );
    };
    const unseen: Unseen[] = [];
    for (const each of flatten(root))
      if ((each.truncated || each.columnCount || hasState(each, 'password')) && !ignored.has(each.key))
        unseen.push({ element: describeElement(each), content: await contentOf(each) });
    return unseen;
  });
}

/** Throws unless both readings prove the same content. */
export function assertSameUnseen(before: readonly Unseen[], after: readonly Unseen[]): void {
  const at = after.findIndex(({ content }, index) => content === undefined || content !== before[index]?.content);
  const changed = after[at];
  if (!changed) return;
  const problem = before[at]?.content === undefined ? 'cannot be read' : 'has changed';
  const advice = 'To let it carry over, name it in reuse: { ignore }.';
  throw new PaneproofError('RESTORE_FAILED', `what ${changed.element} holds ${problem}. ${advice}`);
}
