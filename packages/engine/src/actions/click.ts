import {
  type Command,
  center,
  describeElement,
  hasState,
  invalid,
  isPainted,
  type LiveElement,
  PaneproofError,
  parseKey,
  type Role,
  unsupported,
  visiblePart,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import type { ClickOptions } from '../options.js';
import { type Find, waitOut } from './actionability.js';
import { type AimOptions, aim } from './aim.js';
import { coveredChildWindow } from './child-windows.js';
import { notOffered, realInputRefusal, sendCommand, sendInput } from './delivery.js';
import { pressButton } from './press-button.js';
import { type WhileDown, watchPress } from './press-check.js';
import { coverProblem } from './problems.js';
import { BOUNDS, isInView, liveArea } from './view.js';

export function click(call: Call, find: Find, options?: ClickOptions): Promise<void> {
  if ((options?.clickCount ?? 1) * (options?.delay ?? 0) > call.remaining) {
    throw invalid('with this delay, the click would take longer than the timeout');
  }
  return retry(call, async () => tryClick(call, await find(), options));
}

/** One try: a real click where that is allowed; else it selects an item or invokes a button. */
export async function tryClick(call: Call, found: Resolved, options: ClickOptions = {}): Promise<void> {
  const refusal = await realInputRefusal(call, windowOf(found));
  if (!needsPointer(options) && !options.trial && (await selectOverflowedTab(call, found))) return;
  let doubted = found.element.input?.boxAt && found.element;
  const onDoubt = (element: LiveElement): void => {
    doubted = element;
  };
  const press = watchPress(call, found, options);
  if (!refusal && (await realClick(call, found, { ...options, onDoubt, whileDown: press?.whileDown }))) {
    await press?.confirm();
    if (doubted && !options.trial && !needsPointer(options)) await assertTaken(call, found, doubted);
    return;
  }
  if (call.input === 'physical' || needsPointer(options)) throw refusal ?? noPlace(found);
  if (!options.force) await assertUncovered(call, found);
  if (!options.trial && !(await semanticClick(call, found))) throw notOffered(call, found, 'click it', refusal);
}

/** A row of tabs does not scroll as a pane does: the wheel would open each tab on the way. */
async function selectOverflowedTab(call: Call, found: Resolved): Promise<boolean> {
  if (call.input !== 'auto' || found.element.role !== 'tab') return false;
  const [tab, row] = [found.element, found.index.ancestors(found.element)[0]];
  if (!row || isInView(await refresh(call, found, BOUNDS))) return false;
  const isRowInView = isInView(await refresh(call, { ...found, element: row }, BOUNDS));
  return isRowInView && !hasState(tab, 'selected') && sendCommand(call, found, { type: 'select' });
}

const ANSWERS = ['checked', 'mixed', 'pressed', 'disabled', 'hidden'] as const;

/** A label passes a click on to its box, which then changes or takes the focus. A cover does not. */
async function assertTaken(call: Call, { app }: Resolved, before: LiveElement): Promise<void> {
  const isChosen = before.role === 'radio' && hasState(before, 'checked');
  const attempt = async (): Promise<void> => {
    const now = await app.driver.reread(before.key, { facets: [], deep: false }, call.signal);
    if (!now || (isChosen && hasState(now, 'focused'))) return;
    if (ANSWERS.some((state) => hasState(now, state) !== hasState(before, state))) return;
    if (hasState(now, 'focused') && !hasState(before, 'focused')) return;
    throw new NotYet('it did not answer');
  };
  if (!((await keepTrying(call, attempt, Number.POSITIVE_INFINITY)) instanceof NotYet)) return;
  const cause = before.input?.boxAt
    ? 'Its title may stand elsewhere: pass a position'
    : 'Something that is not in the tree lies over it';
  const message = `clicked ${describeElement(before)}, which neither changed nor took the focus. ${cause}.`;
  throw new PaneproofError('NO_EFFECT', message, { retry: 'unsafe' });
}

/** Under `'auto'` an accessibility action stands for a user's click, which would not get through a cover. */
export async function assertUncovered(call: Call, found: Resolved): Promise<void> {
  if (call.input !== 'auto' || isPainted(found.element) || windowOf(found)?.state === 'minimized') return;
  const element = await refresh(call, found, BOUNDS);
  const part = visiblePart(element);
  const cover = part && (await found.app.driver.coveredBy(element.key, center(liveArea(element, part)), call.signal));
  // As behind any other window, a user would raise it first.
  if (!coveredChildWindow(found, cover)) waitOut(coverProblem(element, cover));
}

function needsPointer({ button = 'left', clickCount = 1, modifiers = [], position }: ClickOptions): boolean {
  return button !== 'left' || clickCount > 1 || modifiers.length > 0 || position !== undefined;
}

export function noPlace({ element }: Resolved): PaneproofError {
  return unsupported(`${describeElement(element)} has no place on screen, so the pointer cannot reach it`);
}

/** One try at a real click. False if the element has no place on screen. */
export function realClick(
  call: Call,
  found: Resolved,
  options: ClickOptions & Pick<AimOptions, 'onDoubt' | 'onCheckBox'> & WhileDown = {},
): Promise<boolean> {
  const { inputLock } = call.desktop;
  return inputLock.take(call.signal, async () => {
    const { position = found.element.input?.boxAt, force, onDoubt, onCheckBox } = options;
    const point = await aim(call, found, { position, force, onDoubt, onCheckBox, press: true });
    if (!point || options.trial) return point !== undefined;
    const modifiers = (options.modifiers ?? []).map(parseKey);
    await sendInput(call, found.app, () =>
      inputLock.holding(modifiers, call.signal, () => pressButton(call, point, options)),
    );
    return true;
  });
}

/** Invoking an item may open it, which a click does not. */
const ITEMS = new Set<Role>(['listitem', 'treeitem', 'tab', 'row', 'cell', 'radio']);
/** A click on one of these is a click on what holds it. */
const CONTENT = new Set<Role>(['text', 'img', 'generic']);

async function semanticClick(call: Call, found: Resolved): Promise<boolean> {
  for (const element of [found.element, ...found.index.ancestors(found.element).slice(0, -2)]) {
    const commands: Command[] = ITEMS.has(element.role)
      ? [{ type: 'select' }]
      : [{ type: 'invoke' }, { type: 'toggle' }, { type: element.states.includes('expanded') ? 'collapse' : 'expand' }];
    if (await sendCommand(call, { ...found, element }, ...commands)) return true;
    if (!CONTENT.has(element.role) || isPainted(element)) break;
  }
  return false;
}
