/** A toolkit may show links, placeholders, tooltips or rows that it does not report. That none is found does not show that there is none. */
import {
  CONTAINER_ROLES,
  describeElement,
  hasState,
  type LiveElement,
  type TreeIndex,
  unsupported,
} from '@paneproof/model';
import type { Call } from './calls/call.js';
import type { Target } from './context.js';
import { matchInTime } from './time-limit.js';

/** For a lookup that has found nothing, and is to prove that. */
export function assertNothingOmitted(call: Call, { selector }: Target, index: TreeIndex<LiveElement>): void {
  for (const [at, part] of selector.entries()) {
    const kind = part.kind === 'role' ? part.role : part.kind;
    const omits = (window: LiveElement): boolean =>
      window.omits?.some((one) => one === kind) ||
      (kind === 'title' && index.descendants(window).some(({ mayHaveDescription }) => mayHaveDescription));
    const omitting = index.root.children.filter((each) => omits(each) && !hasState(each, 'hidden'));
    if (omitting.length === 0 || matchInTime(call, selector.slice(0, at + 1), index).length > 0) continue;
    // A list that is in the tree has its items there too.
    const scopes = matchInTime(call, selector.slice(0, at), index).filter(
      (scope) =>
        kind === 'title' || ![scope, ...index.ancestors(scope)].some(({ role }) => CONTAINER_ROLES.includes(role)),
    );
    const window = omitting.find((each) =>
      scopes.some((scope) => scope === index.root || index.topLevel(scope) === each),
    );
    if (!window) continue;
    const advice =
      kind === 'title'
        ? 'Find the element by its role and name.'
        : 'Use getByOcrText(), or start the locator with a table or list.';
    throw unsupported(
      `${describeElement(window)} may show a ${kind} that its toolkit does not tell accessibility. ${advice}`,
    );
  }
}
