/**
 * The process that listens for an app's events. Its main thread never calls into an app, so it is always free to take
 * them; that also makes it the one that can be relied on to remove the desktop's folder when the parent is killed.
 */
import { within } from '@paneproof/model';
import { removeFolder } from '../home.js';
import { enterApartment } from '../native/com.js';
import { allowDeepBackgroundCalls } from '../native/ffi.js';
import { Automation } from './automation.js';
import { serve, tellParent } from './serve.js';
import { UiaEvents } from './uia-events.js';
import { listenForWinEvents } from './win-events.js';

/** A burst of events makes one message in this time. */
const BURST = 10;
/** How long a frozen app may hold up the removal of its handlers. */
const REMOVAL_PATIENCE = 1000;

const [folder = ''] = process.argv.slice(2);
let followed = new Set<number>();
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

allowDeepBackgroundCalls();
enterApartment();
const automation = new Automation();
const events = new UiaEvents(automation, announce);
let work = Promise.resolve();
const stopWinEvents = listenForWinEvents(announce);

const operations = {
  /** Does not wait for the apps, one of which may be frozen. */
  follow(pids: number[], windows: { id: number; pid: number }[]): void {
    followed = new Set(pids);
    work = work.then(() => events.follow(windows));
  },
};

export type ListenerOperations = typeof operations;

serve(operations, async () => {
  operations.follow([], []);
  await within(
    REMOVAL_PATIENCE,
    work.then(() => automation[Symbol.dispose]()),
  );
  await stopWinEvents();
  removeFolder(folder);
});
