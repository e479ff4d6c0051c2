/** The checks that stand between an element and an action. Actions wait for them to pass, and `diagnose` lists them. */
import {
  type Cover,
  describeElement,
  hasState,
  isField,
  isPainted,
  type LiveElement,
  type NativeWindow,
  type Point,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { type Resolved, windowOf } from '../lookup.js';
import { describeWindow } from './foreground.js';

interface Described {
  /** What is wrong, as the log of a call says it. */
  message: string;
  /** What to do about it, or what an action does by itself. */
  advice?: string;
  /** False for what an action gets past by itself, as by scrolling or by raising its window. */
  blocking: boolean;
  /** The element or window that is the cause, such as `dialog "Save As"`. */
  by?: string;
}

/** One thing that keeps an element from being used as it is. */
export type Problem =
  | ({ kind: 'missing' | 'hidden' | 'disabled' | 'modal' | 'menu' | 'covered' } & Described)
  | ({
      kind: 'clipped';
      /** The part of its area that shows, from 0 to 1. */
      visible: number;
      scrollingHelps: boolean;
    } & Described);

export function hiddenProblem(element: LiveElement): Problem | undefined {
  if (!hasState(element, 'hidden')) return undefined;
  return { kind: 'hidden', message: `${describeElement(element)} is hidden`, blocking: true };
}

export function disabledProblem(element: LiveElement): Problem | undefined {
  if (!hasState(element, 'disabled')) return undefined;
  return { kind: 'disabled', message: `${describeElement(element)} is disabled`, blocking: true };
}

/** A dialog that does not say whether it is modal may be the list of suggestions for a field that has the focus. */
function mayBlock(dialog: LiveElement, element: LiveElement): boolean {
  if (hasState(dialog, 'modal')) return true;
  return (dialog.unknownStates?.includes('modal') ?? false) && !(isField(element.role) && hasState(element, 'focused'));
}

export function modalProblem({ element, index }: Resolved): Problem | undefined {
  const windows = index.root.children;
  const own = index.topLevel(element);
  const dialog = windows
    .slice(windows.indexOf(own) + 1)
    // A page's dialog holds up only the window that it is drawn in.
    .filter(({ window }) => window?.host === undefined || window.host === (own.window?.host ?? own.window?.id))
    .findLast((window) => mayBlock(window, element) && !hasState(window, 'hidden') && window.window?.kind !== 'popup');
  if (!dialog || own.window?.kind === 'popup') return undefined;
  const name = describeElement(dialog);
  const what = hasState(dialog, 'modal') ? `the modal ${name}` : `${name}, which may be modal`;
  return {
    kind: 'modal',
    message: `${describeElement(element)} is behind ${what}`,
    advice: `Answer or close ${describeElement(dialog)} first.`,
    blocking: true,
    by: describeElement(dialog),
  };
}

/** While a menu is open, it takes the keys, and a press outside it only closes it. */
export function menuProblem({ element, index }: Resolved): Problem | undefined {
  const isInPopup = (each: LiveElement): boolean => index.topLevel(each).window?.kind === 'popup';
  if (element.window || isInPopup(element) || element.role === 'menuitem' || hasState(element, 'expanded'))
    return undefined;
  const open = index
    .descendants(index.root)
    .find(
      (each) =>
        ((each.role === 'menu' || hasState(each, 'modal')) && isInPopup(each)) ||
        (each.role === 'combobox' && hasState(each, 'expanded')),
    );
  return open && takesInput('an open menu or list', open);
}

function takesInput(what: string, cause: Cover): Problem {
  const advice = "Choose from it, or close it with app.window().press('Escape').";
  return { kind: 'menu', message: `${what} would take the input`, advice, blocking: true, by: describeElement(cause) };
}

/** What a click at a point would meet: the top-level window there, and what lies over the element within its own. */
export async function layersAt(call: Call, { app }: Resolved, element: LiveElement, point: Point) {
  const [above, cover] = await Promise.all([
    call.desktop.driver.windowAt(point, call.signal),
    isPainted(element) ? undefined : app.driver.coveredBy(element.key, point, call.signal),
  ]);
  return { above, cover };
}

/** Another window lies over the element. Raising its own gets past any but a popup. */
export function windowProblem(found: Resolved, above: NativeWindow | undefined): Problem | undefined {
  const own = windowOf(found);
  if (above?.id === (own?.host ?? own?.id)) return undefined;
  const by = above ? describeWindow(above) : 'something outside the app';
  const message = `${describeElement(found.element)} is covered by ${by}`;
  if (above?.kind === 'popup') return { kind: 'covered', message, blocking: true, by };
  const advice = 'An action raises its window, which helps unless the other one stays on top.';
  return { kind: 'covered', message, advice, blocking: false, by };
}

/** Something in its own window lies over the element, or would take a press on it. */
export function coverProblem(
  element: LiveElement,
  cover: Cover | undefined,
  { press = true } = {},
): Problem | undefined {
  if (!cover || cover.mayBeLabel || (cover.notReady && !press)) return undefined;
  if (cover.modal) {
    // The button that opened it also closes it.
    return press && !element.window && !hasState(element, 'pressed') ? takesInput('an open popover', cover) : undefined;
  }
  const message = cover.notReady ?? `${describeElement(element)} is covered by ${describeElement(cover)}`;
  return { kind: 'covered', message, blocking: true, by: describeElement(cover) };
}
