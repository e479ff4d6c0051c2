/** Reads all the apps of a desktop at once. One that is slow or fails costs the others nothing. */
import { retry, runStep, Step } from '@paneproof/engine';
import { ALL_FACETS, type FieldGroup, type LiveElement, messageOf, TreeIndex, within } from '@paneproof/model';
import { appContextOf, describeApp, type RunningApp, targetIn } from '../apps.js';

export interface Surveyed {
  running: RunningApp;
  /** Its own windows, oldest first. */
  windows: LiveElement[];
  index: TreeIndex<LiveElement>;
}

export interface Survey {
  read: Surveyed[];
  /** A line for each app that could not be read, with the reason. */
  skipped: string[];
}

/** Each app gets `timeout` milliseconds, and no more; 0 is no limit. */
export async function survey(apps: RunningApp[], timeout: number, facets = ALL_FACETS): Promise<Survey> {
  const results = await Promise.all(
    apps.map((running) =>
      readOne(running, timeout, facets).catch((error: unknown) => `${describeApp(running)}: ${firstLineOf(error)}`),
    ),
  );
  return {
    read: results.filter((each) => typeof each !== 'string'),
    skipped: results.filter((each) => typeof each === 'string'),
  };
}

function readOne(running: RunningApp, timeout: number, facets: readonly FieldGroup[]): Promise<Surveyed> {
  const app = appContextOf(running.app);
  return runStep(targetIn(running), Step.read('app.tree', 'Read tree of'), { timeout }, async (call) => {
    call.waitingFor = 'its elements';
    const reading = retry(call, () => app.driver.read({ facets, hidden: false }, call.signal));
    const root = await (timeout > 0 ? within(timeout, reading) : reading);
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
