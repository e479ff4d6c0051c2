/** Reads an app's live tree, whose elements can be given refs. */
import { assertHasTree, retryStep, Step } from '@paneproof/engine';
import { ALL_FACETS, type LiveElement, type TreeView } from '@paneproof/model';
import { appContextOf, type RunningApp, targetIn } from './apps.js';

interface TreeRequest {
  hidden?: boolean;
  view?: TreeView;
  timeout: number | undefined;
  /** Whether windows that accessibility shows nothing of will do. Otherwise an app of such is `ACCESSIBILITY_OFF`. */
  takesOpaque?: boolean;
}

/** With all facets, and by default without what is hidden. */
export function readTree(running: RunningApp, request: TreeRequest): Promise<LiveElement> {
  const { hidden = false, view, timeout, takesOpaque } = request;
  const context = appContextOf(running.app);
  return retryStep(targetIn(running), Step.read('app.tree', 'Read tree of'), { timeout }, async (call) => {
    const root = await context.driver.read({ facets: ALL_FACETS, hidden, view }, call.signal);
    if (!takesOpaque) assertHasTree(context, root);
    return context.passwords.conceal(root);
  });
}
