/** Finds the web pages in a window, and waits for them. */
import { setTimeout as delay } from 'node:timers/promises';
import { abortable, areaOf, PaneproofError } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { ROOT_PATH } from '../../atspi/protocol.js';
import { allAnswer } from './frames.js';

/** A window that has had no page for this long is taken to show no tree. */
const PAGE_TIMEOUT = 5000;
const PAGE_POLL = 25;
/** The time of a double click, from the dialog's first frame. */
const CLICK_GUARD = 600;

interface Survey {
  pages: Accessible[];
  /** Chromium's own dialogs, such as that of `alert()`. */
  dialogs: Accessible[];
  /** Whether there is a place for a page that has none yet, or none any more. */
  waits: boolean;
  crashed: boolean;
}

/** What the last survey found in a window, by path. Each read of the app begins with one. */
interface Contents {
  pages: string[];
  dialogs: string[];
}

interface KnownWindow {
  firstSeen: number;
  /** When each of its dialogs was first seen, by path. */
  dialogsSince?: Map<string, number>;
  /** Absent while it has no tree. */
  contents?: Contents;
}

/** By each window's path. */
const surveyed = new WeakMap<Peer, Map<string, KnownWindow>>();

export function contentsOf({ peer, path }: Accessible): Contents | undefined {
  return surveyed.get(peer)?.get(path)?.contents;
}

/** Whether Chromium ignores a click on this object, as it does in a dialog of its own that has just opened. */
export async function isGuarded(node: Accessible): Promise<boolean> {
  const paths: string[] = [];
  let window = node;
  for (; window.parent; window = window.parent) paths.push(window.path);
  const known = surveyed.get(node.peer)?.get(window.path);
  const role = await window.role();
  const own = role === 'dialog' || role === 'alert' ? known?.firstSeen : undefined;
  const since = paths.map((path) => known?.dialogsSince?.get(path)).find((time) => time !== undefined) ?? own;
  return since !== undefined && performance.now() < since + CLICK_GUARD;
}

/** Resolves when each page on screen has handled what was sent to it, and its tree is fresh; never, while one is frozen. */
export async function catchUp(peer: Peer, signal: AbortSignal): Promise<void> {
  const paths = (await Accessible.at(peer, ROOT_PATH, undefined, signal).children()).map(({ path }) => path);
  const known = surveyed.get(peer);
  for (const path of known?.keys() ?? []) if (!paths.includes(path)) known?.delete(path);
  await Promise.all(paths.map((path) => unlessGone(catchUpWith(Accessible.at(peer, path, undefined, signal)))));
}

/** The same for the window that the object is, or is in. */
export async function catchUpWith(window: Accessible): Promise<void> {
  if (window.parent) return catchUpWith(window.parent);
  const { peer, path, signal } = window;
  const windows = surveyed.get(peer) ?? new Map<string, KnownWindow>();
  const known = windows.get(path) ?? { firstSeen: performance.now() };
  surveyed.set(peer, windows.set(path, known));
  // The window is surveyed anew each time: alert() blocks its page, which then leaves the tree to the dialog.
  for (;;) {
    const fresh = window.renew();
    // A page that is not on screen draws no frames, and so reports nothing.
    const states = await Accessible.prototype.states.call(fresh);
    if (!states.has('showing') || states.has('iconified')) return;
    const found = await unlessGone(survey(fresh));
    if (found?.crashed) {
      const title = JSON.stringify(await fresh.name());
      throw new PaneproofError('APP_EXITED', `the process of the page in the window ${title} has crashed`);
    }
    if (!found || found.waits) {
      if (!known.contents && performance.now() - known.firstSeen > PAGE_TIMEOUT) return;
      await abortable(delay(PAGE_POLL), signal);
    } else if ((await Promise.all(found.pages.map((page) => unlessGone(allAnswer(page))))).every(Boolean)) {
      const pathsOf = (nodes: Accessible[]): string[] => nodes.map((node) => node.path);
      const sinceOf = ({ path }: Accessible) => [path, known.dialogsSince?.get(path) ?? performance.now()] as const;
      known.dialogsSince = new Map(found.dialogs.map(sinceOf));
      known.contents = { pages: pathsOf(found.pages), dialogs: pathsOf(found.dialogs) };
      return;
    }
  }
}

async function survey(window: Accessible): Promise<Survey> {
  const found: Survey = { pages: [], dialogs: [], waits: false, crashed: false };
  // Chromium builds its tree once something asks for attributes, as a screen reader does. It needs no argument.
  await window.attributes();
  await Promise.all((await window.children()).map((view) => search(view, found)));
  return found;
}

async function search(view: Accessible, found: Survey): Promise<void> {
  if (!(await Accessible.prototype.states.call(view)).has('visible')) return;
  const [role, { class: kind = '' }, children] = await Promise.all([view.role(), view.attributes(), view.children()]);
  if (role === 'document web') {
    if (children.length === 0 && (await isPlaceholder(view))) found.waits = true;
    else found.pages.push(view);
    return;
  }
  if (kind === 'SadTabView') found.crashed = true;
  else if (role === 'dialog' || role === 'alert') found.dialogs.push(view);
  if (role !== 'panel') return;
  // A page takes the place of its view in the tree.
  const area = kind.endsWith('WebView') ? await view.extents() : undefined;
  const before = found.pages.length;
  await Promise.all(children.map((child) => search(child, found)));
  if (areaOf(area) > 0 && found.pages.length === before) found.waits = true;
}

/** Before its first page has loaded, a view holds an empty one. */
async function isPlaceholder(page: Accessible): Promise<boolean> {
  const [states, name] = await Promise.all([page.states(), page.name()]);
  return states.has('busy') || (!name && !(await page.ask<string>('Document', 'GetAttributeValue', 's', 'URI')));
}
