/** How an app's windows differ from those of a state. */

import { isMenuItem, sameRect } from '@paneproof/model';
import { compareControl } from './compare-control.js';
import { changed, type Difference, ONLY_THE_APP } from './difference.js';
import { isAway, pagesTo, tabAt } from './pages.js';
import { type Pairing, pairControls, pairWindows } from './pair.js';
import type { AppState, ControlState, Page, WindowState } from './schema.js';

/** An app that has just been read also has `actions`, as a control has. */
export type Compared = Pick<AppState, 'app' | 'options' | 'windows'> & Pick<ControlState, 'actions'>;

export interface Comparison {
  differences: Difference[];
  /** What gives the focus back, also where it has not moved yet: other fixes will move it. */
  refocus: Difference | undefined;
}

/** Without `focus`, which window and control have the keyboard does not count. */
export function compareStates(before: Compared, after: Compared, { focus }: { focus: boolean }): Comparison {
  const sameRun = before.app.run === after.app.run;
  const { strict } = before.options;
  const windows = pairWindows(before.windows, after.windows, sameRun);
  const isReal = ({ kind }: WindowState): boolean => kind !== 'popup';
  const differences = [
    ...windows.added.map((window) => opened(window, windows.pairs.length === 0)),
    ...windows.removed.filter(isReal).map(({ target }): Difference => {
      return { change: { kind: 'removed', target }, obstacle: 'a window cannot be opened again' };
    }),
  ];
  let refocus: Difference | undefined;
  for (const [was, is] of windows.pairs.filter(([window]) => isReal(window))) {
    const controls = pairControls(was.controls, is.controls, sameRun);
    differences.push(...compareFrames(was, is, strict), ...comparePresence(was, is, controls));
    const context = { oldWindow: was, window: is, sameRun, strict, actions: after.actions };
    for (const pair of controls.pairs) differences.push(...compareControl(...pair, context));
    if (focus && was.active && was.state !== 'minimized') refocus = focusOf(was, is, controls, after.windows);
  }
  if (refocus && refocus.change.before !== refocus.change.after) differences.push(refocus);
  return { differences, refocus };
}

function opened(window: WindowState, isLast: boolean): Difference {
  const change = { kind: 'added', target: window.target } as const;
  if (isLast) return { change, obstacle: 'closing it could end the app' };
  return { change, fix: { type: 'close', window } };
}

function compareFrames(was: WindowState, window: WindowState, strict: boolean): Difference[] {
  const { target, title, state, bounds } = window;
  const differences: Difference[] = [];
  if (strict && was.title !== title)
    differences.push({ change: changed(target, 'title', was.title, title), obstacle: ONLY_THE_APP });
  if (was.state !== state) {
    const fix = { type: 'show', window, state: was.state } as const;
    differences.push({ change: changed(target, 'state', was.state, state), fix });
  } else if (state === 'normal' && !sameRect(was.bounds, bounds)) {
    const fix = { type: 'place', window, bounds: was.bounds } as const;
    differences.push({ change: changed(target, 'bounds', { ...was.bounds }, { ...bounds }), fix });
  }
  return differences;
}

/** Toolkits differ in whether a hidden control is in the tree, so what counts is whether a user could get to see it. */
function comparePresence(was: WindowState, is: WindowState, controls: Pairing<ControlState>): Difference[] {
  const onlyIn = (
    window: WindowState,
    other: WindowState,
    twinOf: (control?: ControlState) => ControlState | undefined,
  ) => {
    const isUnreadThere = (page: Page): boolean =>
      twinOf(window.controls[page.control])?.content?.items.some(
        ({ name, unread }) => unread && name === tabAt(window, page)?.name,
      ) ?? false;
    return window.controls.filter((control) => {
      // Menus fill as they open, and a pane is recorded only while it scrolls.
      if (isMenuItem(control) || control.role === 'generic') return false;
      const twin = twinOf(control);
      if (twin) return !control.hidden && !isAway(window, control) && twin.hidden && !isAway(other, twin);
      if (other.state === 'minimized' || pagesTo(window, control).some(isUnreadThere)) return false;
      return !control.hidden || isAway(window, control);
    });
  };
  const removed = onlyIn(was, is, (control) => controls.laterOf(control));
  const added = onlyIn(is, was, (control) => controls.earlierOf(control));
  return [
    ...removed.map(({ target }) => ({ change: { kind: 'removed', target } as const, obstacle: ONLY_THE_APP })),
    ...added.map(({ target }) => ({ change: { kind: 'added', target } as const, obstacle: ONLY_THE_APP })),
  ];
}

function focusOf(was: WindowState, is: WindowState, controls: Pairing<ControlState>, now: WindowState[]): Difference {
  const focusedIn = (window: WindowState | undefined): ControlState | undefined =>
    window?.controls.findLast(({ focused, hidden }) => focused && !hidden);
  const control = controls.laterOf(focusedIn(was));
  const active = now.find((window) => window.active);
  const holder = (control && focusedIn(active)) ?? active;
  const wanted = control ?? is;
  // Two windows may give the same selector.
  const elsewhere = holder?.target === wanted.target ? 'another window' : (holder?.target ?? null);
  return {
    change: {
      kind: 'changed',
      target: 'focus',
      before: wanted.target,
      after: holder === wanted ? wanted.target : elsewhere,
    },
    fix: control ? { type: 'focus', window: is, control } : { type: 'activate', window: is },
  };
}
