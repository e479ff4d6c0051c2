import {
  describeElement,
  hasState,
  isMenuItem,
  type LiveElement,
  looseName,
  type Part,
  parseChord,
  type Selector,
  type TreeIndex,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { lookUp, type Resolved, windowOf } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { diagnoseOnTimeout, waitOut } from './actionability.js';
import { tryClick } from './click.js';
import { notOffered, realInputRefusal, sendCommand } from './delivery.js';
import { sendKeys } from './keys.js';
import { unreportedDisabledProblem } from './offer-focus.js';
import { openByHover } from './open-by-hover.js';
import { disabledProblem, modalProblem } from './problems.js';

/** Electron's menu bar holds buttons: see submenu_button.cc in electron/electron. */
const BAR_BUTTONS: Part = {
  kind: 'or',
  selector: [
    { kind: 'role', role: 'menubar', filters: [] },
    { kind: 'role', role: 'button', filters: [] },
  ],
};

/** Where a walk through the menus stands: the item last taken, and the popups that were open before it. */
interface Place {
  parent?: string;
  popups: Set<number>;
  hasAskedForBar?: true;
}

/** Takes a path through the menu bar, or through a context menu that is open. */
export async function selectMenu(call: Call, app: AppContext, path: readonly string[]): Promise<void> {
  const refusal = await realInputRefusal(call);
  if (refusal && call.input === 'physical') throw refusal;
  let place: Place = { popups: new Set() };

  for (const [at, name] of path.entries()) {
    call.waitingFor = `the menu item ${path.slice(0, at + 1).join(' > ')}`;
    const find = (): Promise<Resolved> => findItem(call, app, name, place, refusal !== undefined);
    const isLast = at === path.length - 1;
    const found = await retry(call, async () => {
      const item = await find();
      // A click would close a menu that is open already.
      if (!isLast && hasState(item.element, 'expanded')) return item;
      if (!isLast && !refusal && item.element.unknownStates?.includes('collapsed')) return openByHover(call, item);
      if (!isLast && !hasState(item.element, 'collapsed') && item.element.role !== 'button')
        throw new NotYet(`${describeElement(item.element)} opens no menu`);
      if (isLast) waitOut(await unreportedDisabledProblem(call, item));
      if (refusal) return invoke(call, item, isLast, refusal);
      await tryClick(call, item);
      if (!isLast && windowOf(item)?.kind === 'popup') await assertOpened(call, item);
      return item;
    });
    place = { parent: found.element.key, popups: new Set(popupsOf(found.index).map(({ window }) => window?.id ?? 0)) };
  }
}

/** A submenu also opens under the resting pointer, and GTK then takes the click for one to close it. */
async function assertOpened(call: Call, item: Resolved): Promise<void> {
  const known = item.index.root.children.map(({ window }) => window?.id);
  const attempt = async (): Promise<void> => {
    await item.app.driver.sync(call.signal);
    const now = await item.app.driver.reread(item.element.key, { facets: [], deep: false }, call.signal);
    if (!now || !hasState(now, 'collapsed') || hasState(now, 'hidden')) return;
    const windows = await item.app.driver.windows(call.signal);
    if (windows.every(({ id }) => known.includes(id))) throw new NotYet(`${describeElement(now)} has not opened`);
  };
  const result = await keepTrying(call, attempt, TIMEOUTS.submenu);
  if (result instanceof NotYet) throw result;
}

/** Without real input, a menu whose items can be reached while it is closed is left closed. */
async function invoke(call: Call, found: Resolved, isLast: boolean, refusal: Error): Promise<Resolved> {
  if (!isLast && entriesOf(found.element).length > 0) return found;
  const types = isLast ? (['invoke', 'toggle', 'select', 'expand'] as const) : (['expand', 'invoke'] as const);
  if (await sendCommand(call, found, ...types.map((type) => ({ type })))) return found;
  throw notOffered(call, found, 'choose it', refusal);
}

async function findItem(
  call: Call,
  app: AppContext,
  name: string,
  place: Place,
  closedToo: boolean,
): Promise<Resolved> {
  const search = async (selector: Selector) => {
    const { matches, index } = await lookUp(call, { desktop: call.desktop, app, selector });
    const entries = place.parent === undefined ? firstEntries(index) : nextEntries(index, matches, place);
    const named = entries.filter((entry) => looseName(entry.name) === looseName(name));
    return { index, entries, element: named.find((entry) => entry.name === name) ?? named[0] };
  };
  const items: Part = { kind: 'role', role: 'menuitem', filters: closedToo ? [{ state: 'hidden', is: 'any' }] : [] };
  const first = await search([items]);
  // Reading every button costs more, so that is left until the items have not been enough.
  const { index, entries, element } = first.element ? first : await search([items, BAR_BUTTONS]);
  if (!element) {
    if (place.parent === undefined && !closedToo) await showMenuBar(call, app, index, place);
    const names = [...new Set(entries.map((entry) => JSON.stringify(entry.name)))].join(', ');
    const none =
      place.parent === undefined ? 'The app shows no menu bar and no open menu.' : 'The item before it opened no menu.';
    throw new NotYet('no such item', { explain: () => [names ? `The items there: ${names}.` : none] });
  }
  const found = { app, element, index };
  diagnoseOnTimeout(call, found);
  waitOut(disabledProblem(element));
  waitOut(modalProblem(found));
  return found;
}

/** A menu bar may hide itself until a key is pressed. Pressed again, that would hide it. */
async function showMenuBar(call: Call, app: AppContext, index: TreeIndex<LiveElement>, place: Place): Promise<void> {
  const windows = index.root.children.filter(({ input }) => input?.showMenuBar);
  const element = windows.find(({ window }) => window?.active) ?? windows[0];
  if (!element?.input?.showMenuBar || place.hasAskedForBar) return;
  place.hasAskedForBar = true;
  await sendKeys(call, async () => ({ app, element, index }), parseChord(element.input.showMenuBar));
}

/** The items of an open menu, then those of the menu bars, the active window's first. */
function firstEntries(index: TreeIndex<LiveElement>): LiveElement[] {
  const windows = index.root.children.filter(({ window }) => window && window.kind !== 'popup');
  const ordered = [
    ...popupsOf(index).reverse(),
    ...windows.sort((a, b) => Number(b.window?.active) - Number(a.window?.active)),
  ];
  return ordered.flatMap(entriesOf).filter((entry) => !hasState(entry, 'hidden'));
}

/** The items that the last one opened: in a new popup, or inside itself. */
function nextEntries(index: TreeIndex<LiveElement>, items: LiveElement[], { parent, popups }: Place): LiveElement[] {
  const parentItem = items.find(({ key }) => key === parent);
  const own = parentItem ? entriesOf(parentItem) : [];
  if (own.length > 0) return own;
  // Resting on an item may open its menu before the click does, so its popup need not be new.
  const open = popupsOf(index);
  const opened = parentItem
    ? open.slice(open.indexOf(index.topLevel(parentItem)) + 1)
    : open.filter(({ window }) => !popups.has(window?.id ?? 0));
  if (opened.length > 0) return opened.flatMap(entriesOf);
  // A submenu may also slide into the place of the menu that held its item.
  return parentItem ? entriesAfter(index, parentItem) : open.slice(-1).flatMap(entriesOf);
}

/** A web page puts an open menu after its item, either right behind it or at the end of the page. */
function entriesAfter(index: TreeIndex<LiveElement>, item: LiveElement): LiveElement[] {
  if (!hasState(item, 'expanded')) return [];
  const all = index.descendants(index.topLevel(item));
  const menus = all.slice(all.indexOf(item)).filter((each) => each.role === 'menu' && !hasState(each, 'hidden'));
  return menus.flatMap(entriesOf);
}

function popupsOf(index: TreeIndex<LiveElement>): LiveElement[] {
  return index.root.children.filter(({ window }) => window?.kind === 'popup');
}

/** The nearest menu items inside an element, and the buttons of its menu bars. */
function entriesOf(element: LiveElement): LiveElement[] {
  const isEntry = (child: LiveElement): boolean =>
    isMenuItem(child) || (element.role === 'menubar' && child.role === 'button');
  return element.children.flatMap((child) => (isEntry(child) ? [child] : entriesOf(child)));
}
