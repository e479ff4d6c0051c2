/** The GTK apps that show WebKit's pages. */
import { within } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { type Interface, type NativeRole, type Reference, ROOT_PATH } from '../../atspi/protocol.js';
import type { Toolkit } from '../../atspi/toolkit.js';
import { Gtk4Accessible } from '../gtk4/accessible.js';
import { hasLoadedDuring } from '../libraries.js';
import { nextFrame, untilIdle, waitsOnLock } from '../web/idle.js';
import { windowsIn } from '../web/inner-windows.js';
import { isOpenList } from './popups.js';

/** GTK 4 names a widget that has no name after its class. */
const STOCK_WIDGET = /^(Gtk|Adw)[A-Z]/;

/** A view in a new window is waited for this long. After that, only a call that depends on its page waits. */
const PAGE_TIMEOUT = 5000;

const BLOCKED_AFTER = 500;
const BLOCKED =
  'its page is waiting, as it does while alert() or confirm() shows. That dialog is in no tree: answer it with getByOcrText()';

/** By app and by each window's path, until when its views are waited for. */
const deadlines = new WeakMap<Peer, Map<string, number>>();

/** A GTK 3 app that has loaded WebKit. */
export function hostingPages(toolkit: Toolkit): Toolkit {
  class Host extends (toolkit.Accessible ?? Accessible) {
    override async role(): Promise<NativeRole> {
      return (await isOpenList(this)) ? 'list box' : super.role();
    }

    #isBlocked = false;

    override async childInAnyProcess(reference: Reference | undefined): Promise<Accessible | undefined> {
      const child = await super.childInAnyProcess(reference);
      this.#isBlocked = child !== undefined && child.peer !== this.peer && (await isBlocked(child));
      return this.#isBlocked ? undefined : child;
    }

    override async whyIncomplete(): Promise<string | undefined> {
      const reason = await super.whyIncomplete?.();
      return this.#isBlocked ? BLOCKED : reason;
    }

    /** The bulk read stops at a view, and does not say so. */
    override ask<T>(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T | undefined> {
      return member === 'GetTree' ? Promise.resolve(undefined) : super.ask<T>(on, member, signature, ...body);
    }
  }
  return { ...toolkit, Accessible: Host, innerWindows, settle, catchUp };
}

/** A page that is only busy is waited for. */
async function isBlocked(plug: Accessible): Promise<boolean> {
  const answer = unlessGone(plug.role()).then(() => true);
  while (!(await within(BLOCKED_AFTER, answer))) if (waitsOnLock(plug.peer.pid)) return true;
  return false;
}

/** A GTK 4 app, which may load WebKit at any time. Before GTK 4.14 a view cannot pass its page on, and is a box without children. */
export function hidingPages(toolkit: Toolkit): Toolkit {
  return { ...toolkit, Accessible: MaybeView };
}

class MaybeView extends Gtk4Accessible {
  override async whyIncomplete(): Promise<string | undefined> {
    const widget = await this.widget();
    if ((await widget.role()) !== 'filler' || (await widget.parts()).length > 0) return undefined;
    if (STOCK_WIDGET.test(await widget.name()) || !hasLoadedDuring(this, 'libwebkitgtk')) return undefined;
    return 'it may be a WebKit view, whose page this version of GTK does not pass on. Use getByOcrText()';
  }
}

/** What the pages in the window draw as dialogs and lists. */
async function innerWindows(window: Accessible): Promise<Accessible[]> {
  const found = (await viewsIn(window)).map(async (view) =>
    (await view.role()) === 'document web' ? windowsIn(view) : [],
  );
  return (await Promise.all(found)).flat();
}

/** The pages that show, and the views that have none yet. */
async function viewsIn(node: Accessible): Promise<Accessible[]> {
  const search = async (child: Accessible): Promise<Accessible[]> => {
    const [role, states] = await Promise.all([child.role(), child.states()]);
    if (role === 'page tab' ? !states.has('selected') : !states.has('showing')) return [];
    if (role === 'document web' || (await child.whyIncomplete?.())) return [child];
    return states.has('manages descendants') ? [] : viewsIn(child);
  };
  const found = await Promise.all((await node.children()).map((child) => unlessGone(search(child))));
  return found.flatMap((each) => each ?? []);
}

/** Waits for the first pages of a window that has just opened. */
async function catchUp(host: Peer, signal: AbortSignal): Promise<void> {
  const windows = await Accessible.at(host, ROOT_PATH, undefined, signal).children();
  const before = deadlines.get(host);
  const known = new Map(windows.map(({ path }) => [path, before?.get(path) ?? performance.now() + PAGE_TIMEOUT]));
  deadlines.set(host, known);
  for (const [path, deadline] of known) {
    while (performance.now() < deadline && (await unlessGone(lacksPage(Accessible.at(host, path, undefined, signal)))))
      await nextFrame(signal);
    known.set(path, 0);
  }
}

async function lacksPage(window: Accessible): Promise<boolean> {
  return (await Promise.all((await viewsIn(window)).map((view) => view.whyIncomplete?.()))).some(Boolean);
}

/** The app hands input to a page one event at a time, each when the page has answered the last. */
async function settle(host: Peer, signal: AbortSignal): Promise<void> {
  await host.roundTrip(signal);
  await Promise.all(host.guests().map((page) => roundTrips(page, host, signal)));
}

async function roundTrips(page: Peer, host: Peer, signal: AbortSignal): Promise<void> {
  // A process that has ended has nothing left to handle.
  const answers = await page.roundTrip(signal).then(
    () => true,
    () => signal.throwIfAborted(),
  );
  if (!answers) return;
  await untilIdle([page.pid], [], signal);
  await host.roundTrip(signal);
}

/** A page answers from its live tree, and scrolls with its next frame. */
export async function catchUpWith({ peer, signal }: Accessible): Promise<void> {
  await nextFrame(signal);
  await peer.roundTrip(signal);
}
