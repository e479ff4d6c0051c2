/** Reads all the apps of a desktop at once. One that is slow or fails costs the others nothing. */
import { retry, runStep, Step } from '@paneproof/engine';
import { ALL_FACETS, type LiveElement, messageOf, type ReadRequest, TreeIndex, within } from '@paneproof/model';
import { appContextOf, type RunningApp, targetIn } from '../apps.js';

export interface Surveyed {
  running: RunningApp;
  /** Its own windows, oldest first. */
  windows: LiveElement[];
  index: TreeIndex<LiveElement>;
}

export interface Survey {
  read: Surveyed[];
  /** Those that could not be read, and why. */
  failed: { running: RunningApp; reason: string }[];
}

/** Each app gets `timeout` milliseconds, and no more. */
export async function survey(apps: RunningApp[], timeout: number, request?: Partial<ReadRequest>): Promise<Survey> {
  const results = await Promise.all(
    apps.map((running) =>
      readOne(running, timeout, request).catch((error: unknown) => ({ running, reason: firstLineOf(error) })),
    ),
  );
  return { read: results.filter((each) => 'index' in each), failed: results.filter((each) => 'reason' in each) };
}

function readOne(running: RunningApp, timeout: number, request?: Partial<ReadRequest>): Promise<Surveyed> {
  const app = appContextOf(running.app);
  return runStep(targetIn(running), Step.read('app.tree', 'Read tree of'), { timeout }, async (call) => {
    call.waitingFor = 'its elements';
    const whole = { facets: ALL_FACETS, hidden: false, ...request };
    const root = await within(
      timeout,
      retry(call, () => app.driver.read(whole, call.signal)),
    );
    if (!root) throw call.timedOut();
    app.passwords.conceal(root);
    return { running, windows: ownWindows(running, root), index: new TreeIndex(root) };
  });
}

/** A parent process's tree also holds the windows of its children. */
export function ownWindows({ launched, pid }: RunningApp, root: LiveElement): LiveElement[] {
  return root.children.filter(({ window }) => launched || window?.pid === pid);
}

/** Without the name of the library's method. */
export function firstLineOf(error: unknown): string {
  return messageOf(error)
    .replace(/^\w+\.\w+: /, '')
    .replace(/\n.*/s, '');
}
