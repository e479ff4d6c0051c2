/** Waits for an element, a text or a menu. */
import {
  type Call,
  findOne,
  lookUp,
  NotYet,
  noMatch,
  refresh,
  retry,
  runStep,
  Step,
  type Target,
  waitFor,
} from '@paneproof/engine';
import {
  checkBoxOf,
  hasCode,
  hasState,
  isEnabled,
  type LiveElement,
  parseSelector,
  quoted,
  readableTextOf,
  readChecked,
  readExpanded,
  readFocused,
  readSelected,
  type Selector,
  textTest,
  usesOcr,
} from '@paneproof/model';
import { type RunningApp, targetIn } from '../apps.js';
import type { Context, Result } from '../command.js';
import { locate } from '../locate.js';
import { printMatch, readMatches } from '../matches.js';
import { isRef } from '../refs.js';
import { waitForApp } from './desktop.js';

const CONDITIONS = {
  enabled: isEnabled,
  disabled: (element) => !isEnabled(element),
  checked: (element) => readChecked(element) && !hasState(checkBoxOf(element), 'mixed'),
  unchecked: (element) => !readChecked(element) && !hasState(checkBoxOf(element), 'mixed'),
  selected: readSelected,
  focused: readFocused,
  expanded: readExpanded,
  collapsed: (element) => !readExpanded(element) && hasState(element, 'collapsed'),
} satisfies Record<string, (element: LiveElement) => boolean>;
type Condition = keyof typeof CONDITIONS;

export const ELEMENT_STATES = [
  'visible',
  'hidden',
  'attached',
  'detached',
  ...(Object.keys(CONDITIONS) as Condition[]),
] as const;
export type ElementState = (typeof ELEMENT_STATES)[number];

interface Wait {
  app: string | number | undefined;
  /** A ref, a selector, or the parts of one. */
  target: string | Selector;
  /** Whether it is for something to go, which a ref that has become stale shows too. */
  goes: boolean;
}

const GONE: Result = { data: { element: null }, text: 'It is gone.' };

export function waitForElement(
  context: Context,
  { app, target, state, text }: { app: Wait['app']; target: string; state: ElementState; text: string | undefined },
): Promise<Result> {
  const goes = state === 'hidden' || state === 'detached';
  return waitInApp(context, { app, target, goes }, async (call, found, running) => {
    const condition = state in CONDITIONS ? (state as Condition) : undefined;
    if (condition || text !== undefined) {
      if (condition) call.waitingFor += ` to be ${condition}`;
      if (text !== undefined) call.waitingFor += ` to hold ${quoted(text)}`;
      await retry(call, () => tryElement(call, found, condition, text));
    } else await waitFor(call, found, state as Exclude<ElementState, Condition>);
    return goes ? GONE : describeFirst(call, context, running, found);
  });
}

async function tryElement(call: Call, target: Target, condition?: Condition, text?: string): Promise<void> {
  const element = await refresh(call, await findOne(call, target), {
    facets: ['text', 'actions'],
    deep: text !== undefined || condition === 'checked' || condition === 'unchecked',
  });
  if (condition && !CONDITIONS[condition](element)) throw new NotYet(`it is not ${condition}`);
  if (text === undefined || textTest({ kind: 'loose', text })(readableTextOf(element))) return;
  throw new NotYet(`it holds ${quoted(readableTextOf(element))}`);
}

/** For a text anywhere in the app, however many elements hold it. */
export function waitForText(
  context: Context,
  { app, text, goes }: { app: Wait['app']; text: string; goes: boolean },
): Promise<Result> {
  const target: Selector = [
    { kind: 'text', pattern: { kind: 'loose', text } },
    { kind: 'nth', index: 0 },
  ];
  return waitInApp(context, { app, target, goes }, async (call, found, running) => {
    call.waitingFor = `the text ${quoted(text)}`;
    await waitFor(call, found, goes ? 'hidden' : 'visible');
    return goes ? GONE : describeFirst(call, context, running, found);
  });
}

/** For any menu, or for the one that the item of this name opens. */
export function waitForMenu(
  context: Context,
  { app, name, goes }: { app: Wait['app']; name: string | undefined; goes: boolean },
): Promise<Result> {
  const pattern = name === undefined ? undefined : ({ kind: 'loose', text: name } as const);
  const opener: Selector = [
    { kind: 'role', role: 'menuitem', filters: [{ state: 'expanded', is: true }], name: pattern },
  ];
  const target: Selector = [
    { kind: 'role', role: 'menu', filters: [], name: pattern },
    { kind: 'or', selector: opener },
  ];
  return waitInApp(context, { app, target, goes }, (call, found) => {
    call.waitingFor = `${name === undefined ? 'a menu' : `the menu ${JSON.stringify(name)}`} to ${goes ? 'close' : 'open'}`;
    return retry(call, async () => {
      const { matches, index } = await lookUp(call, found);
      // Some toolkits show a menu on screen and not in the tree.
      const isUnseen = !name && index.root.children.some(({ window, opaque }) => opaque && window?.kind === 'popup');
      const open = matches.length > 0 || isUnseen;
      if (open === goes) throw open || !name ? new NotYet(open ? 'it is still open' : 'none is') : noMatch(call, found);
      return { data: { open }, text: open ? 'The menu is open.' : 'The menu is closed.' };
    });
  });
}

async function waitInApp(
  context: Context,
  { app, target, goes }: Wait,
  body: (call: Call, target: Target, running: RunningApp) => Promise<Result>,
): Promise<Result> {
  const ref = typeof target === 'string' && isRef(target) ? target : undefined;
  // A ref that was never this agent's proves nothing.
  if (ref) context.refs.lookUp(ref);
  try {
    const located = ref ? await locate(context, { target: ref, app }) : undefined;
    const known = located?.running ?? (goes ? await context.apps.one(app) : undefined);
    const { running, timeout } = known ? { running: known, timeout: context.timeout } : await waitForApp(context, app);
    const selector = located?.target.selector ?? (typeof target === 'string' ? parseSelector(target) : target);
    const found = targetIn(running, selector);
    const spec = Step.read('locator.waitFor', 'Wait for');
    return await context.aside(runStep(found, spec, { timeout }, (call) => body(call, found, running)));
  } catch (error) {
    if (goes && ref && hasCode(error, 'STALE_REF')) return GONE;
    if (ref && hasCode(error, 'TIMEOUT')) await locate(context, { target: ref, app });
    throw error;
  }
}

async function describeFirst(call: Call, { refs }: Context, running: RunningApp, target: Target): Promise<Result> {
  const read = () => readMatches(call, { running, target, refs, limit: 1 });
  // Text that is read from pixels has no ref, and an element may have gone again by now.
  const [element] = usesOcr(target.selector) ? [] : (await retry(call, read)).matches;
  return { data: { element: element ?? null }, text: element ? printMatch(element) : 'It is there.' };
}
