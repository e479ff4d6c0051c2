/** Finds the live element for a control of an observation, as the app is at the moment of acting on it. */

import {
  describeElement,
  flatten,
  hasState,
  ignoreError,
  type LiveElement,
  type PaneproofError,
  type Role,
  TreeIndex,
  unsupported,
} from '@paneproof/model';
import { type ControlState, cellsIn, itemsIn, type Place, pagesTo, type WindowState } from '@paneproof/state';
import type { Find } from '../actions/actionability.js';
import { disabledProblem, hiddenProblem, modalProblem } from '../actions/problems.js';
import { select } from '../actions/states.js';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import type { Resolved } from '../lookup.js';

type Known = Pick<LiveElement, 'key' | 'role' | 'name'>;

/** Why a control cannot be used. Unlike `NotYet`, it is not waited out: the next round of a restore may remove it. */
export function obstacle(reason: string): PaneproofError {
  return unsupported(reason);
}

const PARTS: Role[] = ['listitem', 'treeitem', 'row', 'cell', 'columnheader', 'tab'];

/** Why an element that is in the tree cannot be acted on; nothing if it can. */
export function whyUnusable(found: Resolved): string | undefined {
  const problem = hiddenProblem(found.element) ?? modalProblem(found) ?? disabledProblem(found.element);
  return problem?.message;
}

/** The element with this key, which must be shown, in a new read. With `item`, that row or cell of it. */
export function findShown(call: Call, app: AppContext, known: Known, item?: Place): Find {
  return async () => {
    const roles = item ? [known.role, ...PARTS] : [known.role];
    const root = await app.driver.read({ facets: [], hidden: false, wanted: [{ roles }] }, call.signal);
    const control = flatten(root).find(({ key }) => key === known.key);
    if (!control) throw obstacle(`${describeElement(known)} is not shown`);
    const element = item ? await itemAt(call, app, control, item) : control;
    if (!element) throw obstacle(`${describeElement(known)} has no row ${item?.row}`);
    return { app, element, index: new TreeIndex(root) };
  };
}

/** As `findShown`, for one that must also be enabled and not behind a modal dialog. */
export function findAgain(call: Call, app: AppContext, known: Known, item?: Place): Find {
  return async () => usable(await findShown(call, app, known, item)());
}

/** As `findAgain`, but it saves a read where the element and the windows of an earlier one are all still there. */
export function findIn(call: Call, app: AppContext, root: LiveElement, known: Known): Find {
  return async () => {
    const element = flatten(root).find(({ key }) => key === known.key);
    const [fresh, windows] = await Promise.all([
      element &&
        app.driver
          .reread(element.key, { facets: [], deep: false }, call.signal)
          .catch(ignoreError('reading a control again')),
      app.driver.windows(call.signal),
    ]);
    const tops = root.children.filter(({ window }) => window);
    const isSame = tops.length === windows.length && tops.every(({ window }, at) => window?.id === windows[at]?.id);
    if (!element || !fresh || !isSame || [element, fresh].some((each) => hasState(each, 'hidden')))
      return findAgain(call, app, known)();
    element.states = fresh.states;
    for (const [at, top] of tops.entries()) top.window = windows[at];
    return usable({ app, element, index: new TreeIndex(root) });
  };
}

function usable(found: Resolved): Resolved {
  const reason = whyUnusable(found);
  if (reason) throw obstacle(reason);
  return found;
}

async function itemAt(
  call: Call,
  app: AppContext,
  container: LiveElement,
  place: Place,
): Promise<LiveElement | undefined> {
  const items = itemsIn(container);
  let item = container.truncated ? items.find(({ row }) => row === place.row) : items[place.row];
  if (!item && container.truncated) {
    [item] = await app.driver.readRows(container.key, { start: place.row, count: 1, facets: [] }, call.signal);
    if (item) container.children.push(item);
  }
  return place.column === undefined ? item : item && cellsIn(item)[place.column];
}

/** Selects the tabs that the control is behind. */
export async function openPagesTo(
  call: Call,
  app: AppContext,
  window: WindowState,
  control: ControlState,
): Promise<void> {
  for (const page of pagesTo(window, control)) {
    const tablist = window.controls[page.control];
    if (tablist) await select(call, findAgain(call, app, tablist, { row: page.item }));
  }
}
