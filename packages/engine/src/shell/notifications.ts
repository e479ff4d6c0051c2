import { createHash } from 'node:crypto';
import {
  type AppDriver,
  DEFAULT_ACTION,
  flatten,
  hasState,
  invalid,
  type LiveElement,
  looseName,
  type NotificationAction,
  type NotificationInfo,
  PaneproofError,
  unsupported,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import { TIMEOUTS } from '../timeouts.js';

/** A notification, and how it can be reached. */
interface Found {
  info: NotificationInfo;
  /** False for one that is known only from its window. */
  isListed: boolean;
  /** The id that it would have if it were known only so. */
  windowId: string | undefined;
  /** Set where the daemon has a tree, and has not put this one in it yet. */
  isQueued?: boolean;
  /** The buttons in its window, where a daemon draws that with a tree. */
  buttons: LiveElement[];
}

const ID_DIGITS = 8;

type Press = (button: LiveElement) => Promise<boolean>;

export function listNotifications(call: Call): Promise<NotificationInfo[]> {
  return retry(call, () => look(call, async (all) => all.map(({ info }) => info)));
}

export async function actOnNotification(call: Call, id: string, wanted: string | undefined): Promise<void> {
  const { notifications } = call.desktop.driver;
  const act = async ({ info, isListed, isQueued, buttons }: Found, press: Press): Promise<void> => {
    if (!notifications.hasActions) throw noWayToAct();
    const action = chooseAction(info, wanted);
    if (isListed && (await call.send('semantic', () => notifications.invoke(id, action.id, call.signal)))) return;
    if (isQueued) throw new NotYet('the notification is not on screen, where its buttons would be');
    const button = buttons.find(({ name }) => name && looseName(name) === looseName(action.label));
    if (!button || !(await press(button))) throw noWayToAct();
  };
  const wasThere = await retry(call, () =>
    look(call, async (all, press) => {
      const found = all.find(({ info }) => info.id === id);
      if (found) await act(found, press);
      return found !== undefined;
    }),
  );
  if (!wasThere) throw new PaneproofError('STALE_REF', 'the notification has expired or was dismissed');
}

export async function dismissNotification(call: Call, id: string): Promise<void> {
  // Its window may outlast it, and would then pass for another notification.
  const ids = new Set([id]);
  const closed = new Set<string>();
  await retry(call, () =>
    look(call, async (all, press) => {
      const found = all.find(({ info }) => ids.has(info.id));
      if (!found) return;
      if (found.windowId) ids.add(found.windowId);
      if (!closed.has(found.info.id) && (found.isListed || !call.delivery || crossOf(found))) {
        await close(call, found, press);
        closed.add(found.info.id);
      }
      throw new NotYet('the notification still shows', { code: 'NO_EFFECT' });
    }),
  );
}

async function close(call: Call, found: Found, press: Press): Promise<void> {
  const { notifications } = call.desktop.driver;
  const cross = crossOf(found);
  if (found.isListed) await call.send('semantic', () => notifications.dismiss(found.info.id, call.signal));
  else if (!cross || !(await press(cross))) throw noWayToDismiss();
}

/** A button that shows only an icon, and is alone in that, is the cross in the corner. */
function crossOf({ buttons }: Found): LiveElement | undefined {
  const [cross, another] = buttons.filter(({ name }) => !name);
  return another ? undefined : cross;
}

/** Runs `use` while the elements of the daemon's windows can be acted on. */
async function look<T>(call: Call, use: (all: Found[], press: Press) => Promise<T>): Promise<T> {
  const { driver } = call.desktop;
  const { notifications, shownBy } = await driver.notifications.list(call.signal);
  const run = shownBy === undefined ? undefined : await call.desktop.connection.attach(shownBy, call.signal);
  const daemon = run?.driver;
  try {
    const popups = daemon && (await daemon.hasTree?.(call.signal)) ? await readPopups(call, daemon) : undefined;
    const press: Press = (button) =>
      call.send('semantic', async () => (await daemon?.perform(button.key, { type: 'invoke' }, call.signal)) ?? false);
    return await use(merge(notifications, popups?.flatMap(readWindow)), press);
  } finally {
    await run?.dispose();
  }
}

async function readPopups(call: Call, daemon: AppDriver): Promise<LiveElement[]> {
  const isPopup = ({ kind }: { kind?: string } = {}): boolean => kind === 'popup';
  if (!(await daemon.windows(call.signal)).some(isPopup)) return [];
  let popups: LiveElement[] = [];
  const read = async (): Promise<void> => {
    const root = await daemon.read({ facets: ['text', 'actions'], hidden: false }, call.signal);
    popups = root.children.filter(({ window }) => isPopup(window));
    // They close ranks when one goes, and a window on the move cannot be told from its neighbours.
    if (popups.some(({ opaque }) => opaque)) throw new NotYet('a notification is still moving');
  };
  await keepTrying(call, read, TIMEOUTS.notificationsAtRest);
  return popups;
}

/** Gives each listed notification its window. Any window that is left over shows an older one. */
function merge(listed: NotificationInfo[], drawn: Found[] | undefined): Found[] {
  const left = new Set(drawn);
  const found = listed.toReversed().map((info) => {
    const window = [...left].findLast((each) => wordsOf(each.info) === wordsOf(info));
    if (window) left.delete(window);
    const isQueued = drawn && !window;
    return { info, isListed: true, isQueued, windowId: window?.windowId, buttons: window?.buttons ?? [] };
  });
  return [...left, ...found.reverse()];
}

/** What is the same in a notification as it was sent and as it is drawn, which is without its markup. */
function wordsOf({ title, body }: NotificationInfo): string {
  return `${title} ${body}`.normalize('NFC').replace(/<[^<>]*>|&#?\w+;|[\s<>&'"]/g, '');
}

function readWindow(element: LiveElement): Found[] {
  const shown = flatten(element).filter((each) => !hasState(each, 'hidden'));
  const buttons = shown.filter(({ role }) => role === 'button');
  const inButtons = new Set(buttons.flatMap(flatten));
  const texts = shown.filter((each) => each.role === 'text' && !inButtons.has(each));
  const [first] = texts;
  const [title, ...body] = texts.map(({ text, name }) => text || name).filter(Boolean);
  // A shell that shows notifications also has menus and tooltips.
  const isOther = shown.some(({ role }) => role === 'menu' || role === 'tooltip');
  if (isOther || !first || title === undefined) return [];
  const actions = buttons.filter(({ name }) => name).map(({ name }) => ({ id: name, label: name }));
  const id = `shown-${createHash('sha1').update(first.key).digest('hex').slice(0, ID_DIGITS)}`;
  const info = { id, app: '', title, body: body.join('\n'), actions };
  return [{ info, isListed: false, windowId: info.id, buttons }];
}

function chooseAction({ actions }: NotificationInfo, wanted = DEFAULT_ACTION): NotificationAction {
  const action =
    actions.find(({ id }) => id === wanted) ?? actions.find(({ label }) => looseName(label) === looseName(wanted));
  if (action) return action;
  const offered = actions.map(({ id, label }) => JSON.stringify(label || id)).join(', ');
  const lack = wanted === DEFAULT_ACTION ? 'no default action' : `no action ${JSON.stringify(wanted)}`;
  throw invalid(`the notification has ${lack}. It offers ${offered || 'none'}.`);
}

function noWayToAct(): PaneproofError {
  const message =
    "this desktop gives other programs no way to choose that action, and shows no button for it in an accessibility tree. Click it with the pointer, or open the desktop's notification centre.";
  return unsupported(message);
}

function noWayToDismiss(): PaneproofError {
  const message =
    'the notification was sent before paneproof joined this desktop, so its id is not known, and its window has no close button. Open the desktop, or start a session, before it is sent.';
  return unsupported(message);
}
