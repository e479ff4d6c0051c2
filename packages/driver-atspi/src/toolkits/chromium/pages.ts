/** Finds the web pages in a window, and waits for them. */
import { setTimeout as delay } from 'node:timers/promises';
import { abortable, PaneproofError } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { ROOT_PATH } from '../../atspi/protocol.js';
import { pageAnswers } from './hit-test.js';

/** A window that has had no page for this long is taken to show no tree. */
const PAGE_PATIENCE = 2000;
const PAGE_POLL = 25;

interface Survey {
  pages: Accessible[];
  /** Whether there is a place for a page that has none yet, or none any more. */
  waits: boolean;
  crashed: boolean;
}

/** The windows that have shown a page, by their paths. */
const served = new WeakMap<Peer, Set<string>>();

export async function pagesIn(window: Accessible): Promise<Accessible[]> {
  return (await survey(window)).pages;
}

export async function lacksPage(window: Accessible): Promise<boolean> {
  return (await unlessGone(survey(window)))?.waits ?? false;
}

function survey(window: Accessible): Promise<Survey> {
  return window.once(survey, async () => {
    const found: Survey = { pages: [], waits: false, crashed: false };
    // Chromium builds its tree once something asks for attributes, as a screen reader does. It needs no argument.
    await window.attributes();
    const views = await window.children();
    const roles = await Promise.all(views.map((view) => unlessGone(view.role())));
    if (roles.includes(undefined)) found.waits = true;
    else await Promise.all(views.map((view) => search(view, found)));
    return found;
  });
}

async function search(view: Accessible, found: Survey): Promise<void> {
  const [states, role] = await Promise.all([view.states(), view.role()]);
  if (!states.has('visible')) return;
  if (role === 'document web') {
    if (await isPlaceholder(view)) found.waits = true;
    else found.pages.push(view);
    return;
  }
  if (role !== 'panel' && role !== 'dialog') return;
  const [{ class: kind = '' }, children] = await Promise.all([view.attributes(), view.children()]);
  if (kind === 'SadTabView') found.crashed = true;
  // A page takes the place of its view in the tree.
  const area = kind.endsWith('WebView') ? await view.extents() : undefined;
  const before = found.pages.length;
  await Promise.all(children.map((child) => search(child, found)));
  if (area && area.width * area.height > 0 && found.pages.length === before) found.waits = true;
}

/** Before its first page has loaded, a view holds an empty one. */
async function isPlaceholder(page: Accessible): Promise<boolean> {
  const [count, states, name] = await Promise.all([page.childCount(), page.states(), page.name()]);
  if (count > 0) return false;
  return states.has('busy') || (!name && !(await page.ask<string>('Document', 'GetAttributeValue', 's', 'URI')));
}

/** Resolves when each page on screen has handled what was sent to it, and its tree is fresh; never, while one is frozen. */
export async function catchUp(peer: Peer, signal: AbortSignal): Promise<void> {
  const windows = await Accessible.at(peer, ROOT_PATH, undefined, signal).children();
  await Promise.all(windows.map(({ path }) => unlessGone(catchUpWith(Accessible.at(peer, path, undefined, signal)))));
}

/** The same for the window that the object is, or is in. */
export async function catchUpWith(window: Accessible): Promise<void> {
  if (window.parent) return catchUpWith(window.parent);
  const { peer, path, signal } = window;
  const known = served.get(peer) ?? new Set<string>();
  served.set(peer, known);
  const end = performance.now() + PAGE_PATIENCE;
  // The window is surveyed anew each time: alert() blocks its page, which then leaves the tree to the dialog.
  for (;;) {
    const fresh = window.renew();
    // A page that is not on screen draws no frames, and so reports nothing.
    const states = await Accessible.prototype.states.call(fresh);
    if (!states.has('showing') || states.has('iconified')) return;
    const { pages = [], waits = true, crashed = false } = (await unlessGone(survey(fresh))) ?? {};
    if (crashed) {
      const title = JSON.stringify(await fresh.name());
      throw new PaneproofError('APP_EXITED', `the process of the page in the window ${title} has crashed`);
    }
    if (waits) {
      if (!known.has(path) && performance.now() > end) return;
      await abortable(delay(PAGE_POLL), signal);
      continue;
    }
    if (pages.length > 0) known.add(path);
    const answers = await Promise.all(pages.map((page) => unlessGone(pageAnswers(page))));
    if (answers.every(Boolean)) return;
  }
}
