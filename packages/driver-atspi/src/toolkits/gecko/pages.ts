/** Finds the web pages in a window, and waits for them. */
import { PaneproofError } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { ROOT_PATH, SCREEN_COORDINATES } from '../../atspi/protocol.js';
import { ownRole } from '../web/ancestry.js';
import { windowsIn } from '../web/inner-windows.js';
import { withRoles } from '../web/search.js';
import { hasLostProcess, untilPagesRest } from './processes.js';

const BLANK = 'about:blank';
/** The page that takes a crashed one's place gives that one's address. See aboutTabCrashed.html in Firefox. */
const CRASH_BUTTONS = ['closeTab', 'restoreTab'];
const MOST_CRASH_BUTTONS = 3;

/** The apps that have been asked for all kinds of fact about a page. */
const warm = new WeakSet<Peer>();
/** By app, the paths of the windows that have shown a page. */
const started = new WeakMap<Peer, Set<string>>();

/** Resolves when each page on screen has handled what was sent to it, and its tree is fresh; never, while one is frozen. */
export async function catchUp(peer: Peer, signal: AbortSignal): Promise<void> {
  await untilPagesRest(peer, signal);
  if (warm.has(peer)) return;
  const pages = await pagesIn(Accessible.at(peer, ROOT_PATH, undefined, signal));
  await Promise.all(pages.map((page) => unlessGone(askForAllFacts(page))));
  const isCopied = async (page: Accessible): Promise<boolean> =>
    (await page.renew().extents()) !== undefined && (await addressOf(page)) !== BLANK;
  await untilPagesRest(peer, signal);
  if ((await Promise.all(pages.map((page) => unlessGone(isCopied(page))))).includes(true)) warm.add(peer);
}

export function catchUpWith({ peer, signal }: Accessible): Promise<void> {
  return untilPagesRest(peer, signal);
}

/** It does not look inside them: an object keeps the role that it has when it is first asked. */
async function pagesIn(node: Accessible): Promise<Accessible[]> {
  const role = await ownRole(node);
  if (role === 'document web') return [node];
  if (/tool bar|menu|table|tree|file chooser/.test(role)) return [];
  const children = await Accessible.prototype.children.call(node);
  return (await Promise.all(children.map((child) => unlessGone(pagesIn(child))))).flatMap((found) => found ?? []);
}

/** Gecko copies a kind of fact only once something has asked for it, and gives that first question an empty answer. */
async function askForAllFacts(page: Accessible): Promise<void> {
  await Promise.all([
    Accessible.prototype.states.call(page),
    page.attributes(),
    page.description(),
    page.related(),
    page.ask('Component', 'GetExtents', 'u', SCREEN_COORDINATES),
    page.ask('Component', 'GetAccessibleAtPoint', 'iiu', 0, 0, SCREEN_COORDINATES),
    page.ask('Text', 'GetRangeExtents', 'iiu', 0, 1, SCREEN_COORDINATES),
    page.property('Text', 'CharacterCount'),
  ]);
}

function addressOf(page: Accessible): Promise<string | undefined> {
  return page.once(addressOf, () => page.ask<string>('Document', 'GetAttributeValue', 's', 'DocURL'));
}

/** Why a frame or a page that is empty may not stay so. */
export async function whyUnloaded(node: Accessible): Promise<string | undefined> {
  const role = await ownRole(node);
  if (role !== 'internal frame' && role !== 'document web') return undefined;
  const [children, states] = await Promise.all([node.children(), node.states()]);
  if (role === 'internal frame') {
    const hasPage = (await children[0]?.states())?.has('visible');
    return !hasPage && states.has('showing') && (await node.extents())
      ? 'its page has not loaded, or has crashed'
      : undefined;
  }
  let window = node;
  while (window.parent) window = window.parent;
  const known = started.get(node.peer) ?? new Set<string>();
  started.set(node.peer, known);
  const isFirst = children.length === 0 && !known.has(window.path) && (await addressOf(node)) === BLANK;
  const isLoading = states.has('busy') && (children.length === 0 || hasLostProcess(node.peer));
  if (isFirst || !warm.has(node.peer) || isLoading) return 'its page has not loaded';
  known.add(window.path);
  return undefined;
}

async function isCrashNotice(page: Accessible): Promise<boolean> {
  const buttons = hasLostProcess(page.peer) ? await withRoles(page, ['push button']) : [];
  if (buttons.length > MOST_CRASH_BUTTONS) return false;
  const ids = await Promise.all(buttons.map(async (button) => (await button.attributes()).id));
  return CRASH_BUTTONS.every((id) => ids.includes(id));
}

/** The root of a frame keeps the role that it had when it was first asked, which may be before it had loaded. */
export async function isDialog(node: Accessible): Promise<boolean> {
  if ((await ownRole(node)) === 'dialog') return true;
  const isRoot = node.parent !== undefined && (await ownRole(node.parent)) === 'internal frame';
  return isRoot && /^(alert)?dialog$/.test((await node.attributes())['xml-roles'] ?? '');
}

/** Gecko's own dialogs inside the window, and what its pages draw. */
export async function innerWindows(node: Accessible): Promise<Accessible[]> {
  const search = async (child: Accessible): Promise<Accessible[]> => {
    if (!(await Accessible.prototype.states.call(child)).has('showing')) return [];
    if (await isDialog(child)) return [child];
    const role = await ownRole(child);
    if (role !== 'document web') return role === 'tool bar' ? [] : innerWindows(child);
    if (!(await isCrashNotice(child))) return windowsIn(child);
    throw new PaneproofError('APP_EXITED', 'the process of the page that the window shows has crashed');
  };
  const children = await Accessible.prototype.children.call(node);
  return (await Promise.all(children.map((child) => unlessGone(search(child))))).flatMap((found) => found ?? []);
}
