/** A toolkit may show links, tooltips, rows and more that it does not report. That none is found does not show that there is none. */
import {
  asksForName,
  CONTAINER_ROLES,
  describeElement,
  hasState,
  type LiveElement,
  type Part,
  type TreeIndex,
  unsupported,
} from '@paneproof/model';
import type { Call } from './calls/call.js';
import type { Target } from './context.js';
import { matchInTime } from './time-limit.js';
import { isListedAsHidden } from './unlisted-text.js';

const kindOf = (part: Part): string | undefined => (part.kind === 'role' ? part.role : part.kind);
const isNamed = (part: Part): boolean => part.kind !== 'role' || asksForName(part);

/** For a lookup that has found nothing, and is to prove that. */
export async function assertNothingOmitted(call: Call, target: Target, index: TreeIndex<LiveElement>): Promise<void> {
  const { selector } = target;
  for (const [at, part] of selector.entries()) {
    const kind = kindOf(part);
    const omits = (each: LiveElement): boolean =>
      each.omits?.some((one) => one === kind) || (kind === 'title' && each.mayHaveDescription === true);
    const omitting = index.descendants(index.root).filter((each) => omits(each) && !hasState(each, 'hidden'));
    if (omitting.length === 0 || matchInTime(call, selector.slice(0, at + 1), index).length > 0) continue;
    // A list that is in the tree has its items there too.
    const scopes = matchInTime(call, selector.slice(0, at), index).filter(
      (scope) =>
        kind === 'title' || ![scope, ...index.ancestors(scope)].some(({ role }) => CONTAINER_ROLES.includes(role)),
    );
    const open = omitting.find((each) =>
      scopes.some((scope) => scope === each || index.isInside(scope, each) || index.isInside(each, scope)),
    );
    if (!open || (isNamed(part) && (await isListedAsHidden(call, target, selector.slice(0, at + 1))))) continue;
    const advice =
      kind === 'title'
        ? 'Find the element by its role and name.'
        : 'Use getByOcrText(), or start the locator with the table, list or pane that would hold it.';
    throw unsupported(
      `${describeElement(index.topLevel(open))} may show a ${kind} that its toolkit does not tell accessibility. ${advice}`,
    );
  }
}
