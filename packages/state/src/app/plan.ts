/** The order in which differences are undone. The app is read again after each round, until nothing more changes. */

import { isMenuItem } from '@paneproof/model';
import type { Comparison } from './compare.js';
import type { Difference, Fix } from './difference.js';
import { currentTab, isAway, pagesTo } from './pages.js';
import type { ControlState, WindowState } from './schema.js';

/** A fix with the difference that it is for. One that only tidies up after others has none. */
export interface Task {
  fix: Fix;
  difference?: Difference;
  /** Set where it only makes way for the difference's own fix. */
  prepares?: true;
}

/**
 * The tasks of one round: those of the first stage that has any, since each stage may settle or upset the later ones.
 * `mayTry` rules out what has failed already.
 */
export function planRound({ differences, refocus }: Comparison, mayTry: (difference: Difference) => boolean): Task[] {
  const tasks = differences.flatMap((difference) =>
    'fix' in difference && mayTry(difference) ? [{ fix: difference.fix, difference }] : [],
  );
  const inStage = (...stages: Stage[]): Task[] =>
    stages.flatMap((stage) => tasks.filter(({ fix }) => stageOf(fix) === stage));

  // The newest goes first, since it may be a modal dialog over the others.
  const closing = inStage('close').reverse();
  if (closing.length > 0) return closing;
  const [inMinimized] = tasks.filter(({ fix }) => 'control' in fix && fix.window.state === 'minimized');
  const showing = inStage('show');
  if (inMinimized && showing.length === 0)
    showing.push({
      ...inMinimized,
      prepares: true,
      fix: { type: 'show', window: inMinimized.fix.window, state: 'normal' },
    });
  if (showing.length > 0) return showing;

  // A field goes before the box that would disable it, and after the one that enables it, which takes another round.
  const direct = [...oneExpansionEach(inStage('expand')), ...inStage('set', 'turnOn'), ...inStage('turnOff').reverse()];
  const content = [direct, inStage('unlock'), inStage('menuOn', 'menuOff')].find((some) => some.length > 0) ?? [];
  const scrolling = inStage('scroll');
  const view = [...inStage('place'), ...scrolling];
  const tabs = [...tabsBack([...content, ...scrolling, ...inStage('tab')], inStage('tab')), ...inStage('tab')];
  const round = [...content, ...view, ...tabs.sort((a, b) => depthOf(b.fix) - depthOf(a.fix))];

  const focus = inStage('focus');
  if (round.length > 0 && focus.length === 0 && refocus && 'fix' in refocus && mayTry(refocus))
    focus.push({ fix: refocus.fix });
  return round.length + focus.length > 0 ? [...round, ...focus] : inStage('minimize');
}

type Stage =
  | 'close'
  | 'show'
  | 'expand'
  | 'set'
  | 'turnOn'
  | 'turnOff'
  /** What is disabled or hidden, and so may follow from something else. */
  | 'unlock'
  /** A menu's check marks often mirror other controls. */
  | 'menuOn'
  | 'menuOff'
  | 'place'
  | 'scroll'
  | 'tab'
  | 'focus'
  | 'minimize';

function stageOf(fix: Fix): Stage {
  switch (fix.type) {
    case 'close':
    case 'place':
    case 'tab':
      return fix.type;
    case 'show':
      return fix.state === 'minimized' ? 'minimize' : 'show';
    case 'activate':
    case 'focus':
      return 'focus';
    case 'scroll':
    case 'scrollToRow':
      return 'scroll';
    default:
      if (isMenuItem(fix.control)) return fix.type === 'check' && fix.checked ? 'menuOn' : 'menuOff';
      if (fix.control.disabled || (fix.control.hidden && !isAway(fix.window, fix.control))) return 'unlock';
      if (fix.type === 'check') return fix.checked ? 'turnOn' : 'turnOff';
      return fix.type === 'expand' ? 'expand' : 'set';
  }
}

/** Opening or closing an item renumbers the rows below it. */
function oneExpansionEach(tasks: Task[]): Task[] {
  return tasks.filter((task) => tasks.find(({ fix }) => controlOf(fix) === controlOf(task.fix)) === task);
}

function controlOf(fix: Fix): ControlState | undefined {
  return 'control' in fix ? fix.control : undefined;
}

function depthOf(fix: Fix): number {
  return 'control' in fix ? pagesTo(fix.window, fix.control).length : 0;
}

/** Reaching a control on another tab switches to that tab, which has to be undone. */
function tabsBack(tasks: Task[], planned: Task[]): Task[] {
  const back = new Map<ControlState, Task>();
  for (const { fix } of tasks) {
    for (const page of 'control' in fix ? pagesTo(fix.window, fix.control) : []) {
      const control = fix.window.controls[page.control];
      const row = currentTab(control);
      if (!control || row === undefined || row === page.item || planned.some((task) => controlOf(task.fix) === control))
        continue;
      back.set(control, { fix: { type: 'tab', window: fix.window, control, row } });
    }
  }
  return [...back.values()];
}

/** The check boxes that may be what disables a control: those right before and after it, past others that are disabled. */
export function possibleEnablers({ controls }: WindowState, control: ControlState): ControlState[] {
  const usable = controls.filter((each) => each === control || (!each.disabled && each.hidden === control.hidden));
  const at = usable.indexOf(control);
  return [usable[at - 1], usable[at + 1]].filter(
    (each): each is ControlState =>
      (each?.role === 'checkbox' || each?.role === 'switch') &&
      typeof each.checked === 'boolean' &&
      JSON.stringify(each.page) === JSON.stringify(control.page),
  );
}
