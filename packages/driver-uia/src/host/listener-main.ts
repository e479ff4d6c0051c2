/**
 * The process that listens for an app's events. Its main thread never calls into an app, so it is always free to take
 * them; that also makes it the one that can be relied on to remove the desktop's folder when the parent is killed,
 * and to serve the overlays' windows while the parent stands at a breakpoint.
 */
import { type Notice, within } from '@paneproof/model';
import { removeFolder } from '../home.js';
import { enterApartment } from '../native/com.js';
import { allowDeepBackgroundCalls } from '../native/ffi.js';
import { usePhysicalPixels } from '../win32/displays.js';
import { hideOverlay, showOverlay } from '../win32/overlay.js';
import { Automation } from './automation.js';
import { InputHooks } from './input-hooks.js';
import { serve, tellParent } from './serve.js';
import { UiaEvents } from './uia-events.js';
import { listenForWinEvents } from './win-events.js';

/** A burst of events makes one message in this time. */
const BURST = 10;
/** How long a frozen app may hold up the adding or removal of its handlers. */
const HANDLER_TIMEOUT = 1000;
/** The same at exit, where giving up leaves UI Automation unreleased. The parent waits a second longer. */
const RELEASE_TIMEOUT = 2000;

const [folder = ''] = process.argv.slice(2);
let followed = new Set<number>();
/** Those of them whose events the parent wants one by one. */
let recorded = new Set<number>();
/** The processes that were announced within the last burst, and whether they have changed again since. */
const announced = new Map<number, boolean>();

function announce(pid: number): void {
  if (!followed.has(pid)) return;
  const isFirst = !announced.has(pid);
  announced.set(pid, !isFirst);
  if (!isFirst) return;
  tellParent({ changed: pid });
  setTimeout(() => {
    const again = announced.get(pid);
    announced.delete(pid);
    if (again) announce(pid);
  }, BURST);
}

function onEvent(pid: number, notice: Notice | undefined): void {
  if (notice && recorded.has(pid)) tellParent({ changed: pid, notice });
  announce(pid);
}

allowDeepBackgroundCalls();
usePhysicalPixels();
enterApartment();
const automation = new Automation();
const events = new UiaEvents(automation, onEvent);
let work = Promise.resolve();
const hooks = new InputHooks((pid, input) => tellParent({ changed: pid, input }));
const winEvents = listenForWinEvents(onEvent);

const operations = {
  /** Does not wait for the apps, one of which may be frozen. */
  follow(pids: number[], windows: { id: number; pid: number }[], recordedPids: number[], inputPids: number[]): void {
    followed = new Set(pids);
    recorded = new Set(recordedPids);
    work = work.then(() => events.follow(windows)).then(() => events.followFocus(recordedPids.length > 0));
    hooks.follow(inputPids, windows);
  },
  /** Resolves when the events of what is followed will come. */
  async listening(): Promise<void> {
    await Promise.all([winEvents.started, hooks.started, within(HANDLER_TIMEOUT, work)]);
  },
  backlogGone: (): Promise<void> => events.backlogGone(),
  showOverlay,
  hideOverlay,
};

export type ListenerOperations = typeof operations;

serve(operations, async () => {
  operations.follow([], [], [], []);
  await within(
    RELEASE_TIMEOUT,
    work.then(() => automation[Symbol.dispose]()),
  );
  await Promise.all([winEvents.stop(), hooks.stopped]);
  removeFolder(folder);
});
