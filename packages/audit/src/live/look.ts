import {
  assertHasTree,
  type Call,
  captureWindows,
  findOne,
  letPaint,
  NotYet,
  readScopedContainers,
  type Target,
  withPointerParked,
} from '@paneproof/engine';
import {
  ALL_FACETS,
  center,
  contains,
  describeElement,
  flatten,
  hasState,
  isPainted,
  type LiveElement,
  unsupported,
} from '@paneproof/model';
import { hasAnything, type Inspection, inspectTree } from '../inspection.js';
import type { Settings } from '../options.js';
import { checkContrast } from '../pixels/contrast.js';
import { textContrast } from '../rules/live.js';
import { AuditTree } from '../tree.js';

export interface LiveInspection extends Inspection {
  /** The tree's root, as the driver read it. */
  root: LiveElement;
}

/** One try at all that an audit can see without touching the app. */
export async function look(call: Call, target: Target, settings: Settings): Promise<LiveInspection> {
  const { app } = target;
  const { root, scope } = await read(call, target);
  const windows = root.children.filter((each) => each.window && !hasState(each, 'hidden'));
  if (windows.length === 0) throw new NotYet('the app shows no window');
  assertHasTree(app, root);
  const tree = new AuditTree(root, await scaleOf(call, windows));
  if (!hasAnything(tree, scope)) {
    const explain = (): Promise<string[]> => app.driver.advice({ type: 'no tree' });
    const subject = scope === root ? app.name : describeElement(scope);
    throw new NotYet(`${subject} holds no control and no text`, { code: 'ACCESSIBILITY_OFF', explain });
  }

  const inspection = inspectTree(tree, scope, settings);
  await withPointerParked(call, app, async () => {
    await letPaint(call, app);
    for (const element of windows) {
      if (!element.window || !tree.nested(element, scope)) continue;
      inspection.pictures.set(element, await captureWindows(call.desktop.driver, [element.window], call.signal));
    }
  });
  if (settings.rules.has(textContrast)) inspection.hits = inspection.hits.concat(checkContrast(inspection));
  return { ...inspection, root };
}

/** The whole app is read for any target: a selector must be unique in it, and a shortcut's rival may be anywhere. */
async function read(call: Call, target: Target): Promise<{ root: LiveElement; scope: LiveElement }> {
  const wanted = target.selector.length > 0 ? (await findOne(call, target)).element : undefined;
  if (wanted && isPainted(wanted))
    throw unsupported('an audit needs an element of the tree, and text that OCR finds is none');
  const root = await target.app.driver.read({ facets: ALL_FACETS, hidden: true }, call.signal);
  if (!wanted) return { root, scope: root };
  await readScopedContainers(call, target, root, ALL_FACETS);
  const scope = flatten(root).find(({ key }) => key === wanted.key);
  if (!scope) throw new NotYet('the element went away');
  if (hasState(scope, 'hidden')) throw new NotYet(`${describeElement(scope)} is hidden`);
  return { root, scope };
}

/** That of the monitor which shows the first window. */
async function scaleOf(call: Call, [first]: LiveElement[]): Promise<number> {
  const displays = await call.desktop.driver.displays(call.signal);
  const middle = first?.window && center(first.window.bounds);
  return (displays.find(({ bounds }) => middle && contains(bounds, middle)) ?? displays[0])?.scale ?? 1;
}
