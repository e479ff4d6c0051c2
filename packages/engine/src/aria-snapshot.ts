import { type AriaNode, ariaNodesOf, printAriaSnapshot } from '@paneproof/model';
import { type AssertionResult, type AssertionSpec, assertionStep, type Verdict } from './assertion.js';
import type { Call } from './calls/call.js';
import { NotYet, retry } from './calls/retry.js';
import { runStep, Step } from './calls/step.js';
import type { Target } from './context.js';
import { assertHasTree, findOne, refresh } from './lookup.js';
import { targetOf } from './objects/internals.js';
import type { TimeoutOptions } from './options.js';
import { withinTime } from './time-limit.js';

const FACETS = ['text', 'properties'] as const;

/** One try. An app stands for all its windows. */
async function readAriaNodes(call: Call, target: Target): Promise<AriaNode[]> {
  const { app, selector } = target;
  if (selector.length > 0) {
    const found = await findOne(call, target);
    if (found.element.opaque) assertHasTree(app, { ...found.index.root, children: [found.element] });
    return ariaNodesOf(await refresh(call, found, { facets: FACETS, deep: true }));
  }
  const root = await app.driver.read({ facets: FACETS, hidden: false }, call.signal);
  if (root.children.length === 0) throw new NotYet('the app shows no window');
  assertHasTree(app, root);
  return ariaNodesOf(root);
}

export function ariaSnapshot(target: Target, api: string, options: TimeoutOptions | undefined): Promise<string> {
  const spec = Step.read(api, 'Read ARIA snapshot of');
  return runStep(target, spec, options, async (call) =>
    printAriaSnapshot(await retry(call, () => readAriaNodes(call, target))),
  );
}

/** Waits until the tree of an app or of a locator's one match satisfies the assertion. */
export function waitForAriaTree(
  subject: unknown,
  spec: AssertionSpec,
  judge: (nodes: AriaNode[]) => Verdict,
): Promise<AssertionResult> {
  const target = targetOf(subject, `the subject of ${spec.name}`);
  return assertionStep(target, spec, (call, wait) =>
    wait(async () => {
      const nodes = await readAriaNodes(call, target);
      // A snapshot may hold regular expressions.
      return withinTime(call, () => judge(nodes));
    }),
  );
}
