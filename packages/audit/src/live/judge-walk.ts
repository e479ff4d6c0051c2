/** What a walk with Tab shows to be wrong. */
import { type Element, flatten, groupBy, hasState, type Rect } from '@paneproof/model';
import { isAtomic, isCollection, isControl, isCustom, isEnabled, isTextField, takesFocus } from '../kinds.js';
import { scrollerOf } from '../layout.js';
import { hasOtherKeys, isComposite } from '../rules/controls.js';
import { focusOrder, focusVisible, keyboardTrap, keyboardUnreachable } from '../rules/live.js';
import { type Hit, type Problem, review } from '../rules/rule.js';
import type { AuditTree } from '../tree.js';
import { count, mention } from '../wording.js';
import { isEditor } from './cursor.js';
import type { Ring } from './ring-watcher.js';
import type { Move, Trap, Walk } from './walk.js';

/** Neighbours may overlap by their borders. */
const OVERLAP = 4;
/** What starts within this share of a control's height is in its line. */
const SAME_LINE = 0.4;

/** The controls of a window that Tab should reach. One that takes no focus at all is another rule's. */
export function dueIn(window: Element, tree: AuditTree): Element[] {
  const isStop = (element: Element): boolean =>
    isControl(element) || isCollection(element) || isCustom(element) || element.role === 'tablist';
  return tree.shown.filter(
    (element) =>
      tree.window(element) === window &&
      isStop(element) &&
      isEnabled(element) &&
      (isAtomic(element) ? flatten(element).some(takesFocus) : takesFocus(element)) &&
      !tree.above(element, isComposite),
  );
}

export function judgeWalk(walk: Walk, window: Element, tree: AuditTree): Hit[] {
  const traps = walk.traps.flatMap((trap) => {
    const element = trap.elements.at(-1);
    return element ? [{ rule: keyboardTrap, element, problem: trapProblem(element, trap, tree) }] : [];
  });
  return [...unreached(walk, window, tree), ...traps, ...jumps(walk, tree), ...rings(walk, tree)];
}

function unreached({ reached, vanished, cutShort }: Walk, window: Element, tree: AuditTree): Hit[] {
  // Tab stops once in each of these, and the arrow keys go on from there.
  const groupOf = (element: Element): Element | undefined =>
    tree.above(element, ({ role }) => role === 'toolbar') ??
    (element.role === 'radio' ? tree.container(element) : undefined);
  const groups = new Set([...reached].map(groupOf));
  const holders = new Set<Element>();
  for (const stop of reached)
    for (let each: Element | undefined = stop; each; each = tree.parent(each)) holders.add(each);
  const missed = dueIn(window, tree).filter((element) => {
    const group = groupOf(element);
    return !holders.has(element) && !(group && groups.has(group)) && !hasOtherKeys(element, tree);
  });
  if (missed.length > 0 && cutShort) {
    const problem = review(
      `The walk did not come to ${count(missed.length, 'control')}, because ${cutShort}. Try Tab by hand.`,
    );
    return [{ rule: keyboardUnreachable, element: window, problem }];
  }
  return missed.map((element) => {
    const message = `Tab never reaches the ${element.role === 'generic' ? 'control' : element.role}.`;
    if (vanished.has(element)) {
      const problem = review('It was hidden or disabled as the focus moved. Can the keyboard reach it in another way?');
      return { rule: keyboardUnreachable, element, problem };
    }
    // In GTK the arrow keys lead into a tool bar that Tab passes by, and its commands often stand in a menu too.
    if (tree.above(element, ({ role }) => role === 'toolbar')) {
      const problem = review(`${message} Do the arrow keys, or does a menu have the same command?`);
      return { rule: keyboardUnreachable, element, problem };
    }
    const hasNothing = isCollection(element) && element.children.length === 0;
    const problem = hasNothing ? review(`${message} Does it, once there are items?`) : message;
    return { rule: keyboardUnreachable, element, problem };
  });
}

function trapProblem(last: Element, { elements, leavesBackwards, isSpared }: Trap, tree: AuditTree): Problem {
  if (isSpared) return review('No key was tried here, since it might have been typed. Can the keyboard leave it?');
  const [first = last] = elements;
  const what =
    elements.length === 1
      ? 'Neither Tab nor Control+Tab leads out of it.'
      : `Tab leads from it back to ${mention(first)}, and never out of these ${elements.length} controls.`;
  if (leavesBackwards) return review(`${what} Shift+Tab does. Can the user get past it?`);
  const mayHaveOwnKey = isEditor(last, tree) || isCollection(last);
  return mayHaveOwnKey
    ? review(`${what} Does another key, and is the user told of it?`)
    : `${what} Nor does Shift+Tab.`;
}

/** Whether a reader comes to `to` before `from`: it is earlier in the same line, or higher up in no later column. */
function isEarlier(to: Rect, from: Rect, rightToLeft: boolean): boolean {
  const endsBefore = (a: Rect, b: Rect): boolean =>
    rightToLeft ? a.x >= b.x + b.width - OVERLAP : a.x + a.width <= b.x + OVERLAP;
  if (to.y + to.height <= from.y + OVERLAP) return !endsBefore(from, to);
  // Beside the lower part of a tall control, a new line has begun.
  return to.y < from.y + from.height * SAME_LINE && endsBefore(to, from);
}

/** No toolkit says which way its text runs, but most presses within a line follow that. */
function runsRightToLeft(moves: Move[]): boolean {
  const sideways = moves.filter(({ boxes: [from, to] }) => Math.abs(from.y - to.y) <= OVERLAP);
  const ways = groupBy(sideways, ({ boxes: [from, to] }) => to.x < from.x);
  return (ways.get(true)?.length ?? 0) > 2 * (ways.get(false)?.length ?? 0) + 1;
}

function jumps({ moves, reached, traps }: Walk, tree: AuditTree): Hit[] {
  const rightToLeft = runsRightToLeft(moves);
  const boxes = [...reached].flatMap((each) => (each.bounds && !hasState(each, 'offscreen') ? [each.bounds] : []));
  // The round has to start again somewhere.
  const isFirst = ({ bounds }: Element): boolean =>
    !bounds || !boxes.some((box) => isEarlier(box, bounds, rightToLeft));
  const trapped = new Set(traps.flatMap(({ elements }) => elements));
  const backwards = moves.filter(
    ({ from, to, boxes: [fromBox, toBox] }) =>
      !tree.nested(from, to) &&
      isEarlier(toBox, fromBox, rightToLeft) &&
      !isFirst(to) &&
      !(trapped.has(from) && trapped.has(to)),
  );
  return [...groupBy(backwards, ({ to }) => to).values()].flatMap(([move]) => {
    if (!move) return [];
    const message = `Tab jumps back to it from ${mention(move.from)}.`;
    const areSiblings = tree.parent(move.from) === tree.parent(move.to);
    const problem = areSiblings ? message : review(`${message} Does that order make sense?`);
    return [{ rule: focusOrder, element: move.to, problem }];
  });
}

function rings(walk: Walk, tree: AuditTree): Hit[] {
  const faulty = [...walk.rings].filter(([, ring]) => ring !== 'shown');
  // A pane that does not follow the focus is one fault, however many controls it holds.
  const groups = groupBy(faulty, ([element, ring]) =>
    ring === 'out of view' ? (scrollerOf(element, tree) ?? element) : element,
  );
  return [...groups.values()].flatMap(([first, ...others]) =>
    first ? [{ rule: focusVisible, element: first[0], problem: ringProblem(...first, others.length) }] : [],
  );
}

function ringProblem(element: Element, ring: Ring, others: number): Problem {
  const more = others > 0 ? `, as does each of ${others} more in its pane` : '';
  if (ring === 'out of view') return `It takes the focus and stays scrolled out of view${more}.`;
  if (ring === 'unknown') return review('It moved as the focus left it, so its ring could not be checked.');
  const message = 'It looks the same with the focus as without.';
  // Whether a pane, a list or a read-only text gets a ring is up to the theme.
  const isThemed = !isCustom(element) && (!isControl(element) || isTextField(element));
  return isThemed ? review(`${message} Does anything else show where the focus is?`) : message;
}
