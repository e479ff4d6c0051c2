import { describeElement, hasState, type LiveElement } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet } from '../calls/retry.js';
import type { Target } from '../context.js';
import { findOne, type Resolved } from '../lookup.js';

/** One try at finding the element that an action is for. */
export type Find = () => Promise<Resolved>;

/** Finds the target once it is unique, shown, enabled and not behind a modal dialog. */
export function actionable(call: Call, target: Target, { force = false, enabled = true } = {}): Find {
  return async () => {
    const found = await findOne(call, target);
    if (force) return found;
    if (hasState(found.element, 'hidden')) throw new NotYet(`${describeElement(found.element)} is hidden`);
    if (enabled) assertEnabled(found.element);
    assertNotBehindModal(found);
    return found;
  };
}

export function assertEnabled(element: LiveElement): void {
  if (hasState(element, 'disabled')) throw new NotYet(`${describeElement(element)} is disabled`);
}

export function assertNotBehindModal({ element, index }: Resolved): void {
  const windows = index.root.children;
  const own = index.topLevel(element);
  const dialog = windows
    .slice(windows.indexOf(own) + 1)
    .findLast((window) => hasState(window, 'modal') && !hasState(window, 'hidden') && window.window?.kind !== 'popup');
  if (!dialog || own.window?.kind === 'popup') return;
  const explain = (): string[] => [`Answer or close ${describeElement(dialog)} first.`];
  throw new NotYet(`${describeElement(element)} is behind the modal ${describeElement(dialog)}`, { explain });
}

/** While a menu is open, it takes the keys, and a press outside it only closes it. */
export function assertNoOpenMenu({ element, index }: Resolved): void {
  const isPopup = ({ window }: LiveElement): boolean => window?.kind === 'popup';
  if (
    element.window ||
    isPopup(index.topLevel(element)) ||
    element.role === 'menuitem' ||
    hasState(element, 'expanded')
  )
    return;
  const all = index.descendants(index.root);
  const hasMenu = all.some((each) => each.role === 'menu' && isPopup(index.topLevel(each)));
  if (!hasMenu && !all.some((each) => each.role === 'combobox' && hasState(each, 'expanded'))) return;
  throw wouldTakeInput('an open menu or list');
}

export function wouldTakeInput(what: string): NotYet {
  const explain = (): string[] => ["Choose from it, or close it with app.window().press('Escape')."];
  return new NotYet(`${what} would take the input`, { explain });
}
