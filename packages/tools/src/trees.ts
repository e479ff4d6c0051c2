/** Reads an app's live tree, whose elements can be given refs. */
import { assertHasTree, retryStep, Step } from '@paneproof/engine';
import { ALL_FACETS, type LiveElement, type ReadRequest } from '@paneproof/model';
import { appContextOf, type RunningApp, targetIn } from './apps.js';

export interface TreeRequest extends Partial<ReadRequest> {
  timeout: number | undefined;
  /** Whether windows that accessibility shows nothing of will do. Otherwise an app of such is `ACCESSIBILITY_OFF`. */
  takesOpaque?: boolean;
}

/** By default with all facets, and without what is hidden. */
export function readTree({ app }: RunningApp, { timeout, takesOpaque, ...request }: TreeRequest): Promise<LiveElement> {
  const context = appContextOf(app);
  return retryStep(targetIn({ app }), Step.read('app.tree', 'Read tree of'), { timeout }, async (call) => {
    const { facets = ALL_FACETS, hidden = false } = request;
    const root = await context.driver.read({ ...request, facets, hidden }, call.signal);
    if (!takesOpaque) assertHasTree(context, root);
    return context.passwords.conceal(root);
  });
}
