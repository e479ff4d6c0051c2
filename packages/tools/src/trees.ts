/** Reads an app's live tree, whose elements can be given refs. */
import { assertHasTree, retry, targetStep } from '@paneproof/engine';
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
  const spec = { kind: 'read', api: 'app.tree', verb: 'Read tree of', options: { timeout } } as const;
  return targetStep(targetIn({ app }), spec, (call) =>
    retry(call, async () => {
      const { facets = ALL_FACETS, hidden = false } = request;
      const root = await context.driver.read({ ...request, facets, hidden }, call.signal);
      if (!takesOpaque) assertHasTree(context, root);
      return context.passwords.conceal(root);
    }),
  );
}
