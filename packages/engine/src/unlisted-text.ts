/** Some toolkits draw text that they do not report. That a text is not in their tree does not show that it is absent. */
import {
  describeElement,
  flatten,
  hasState,
  hidesItsName,
  type LiveElement,
  needsOf,
  type PaneproofError,
  type Selector,
  TreeIndex,
  unlistedTextIn,
  unsupported,
} from '@paneproof/model';
import type { Call } from './calls/call.js';
import type { Target } from './context.js';
import type { Proof } from './gaps.js';
import { matchInTime, whileMatching } from './time-limit.js';

function textIsUnknown(element: LiveElement): PaneproofError {
  return unsupported(
    `${describeElement(element)} may show text that its toolkit does not tell accessibility, so the absence or count of ` +
      'a text is not known. Assert on a control by its role and name, or use getByOcrText().',
  );
}

const mayShowMore = (element: LiveElement): boolean => element.mayShowMoreText ?? element.children.some(mayShowMore);

/** For a claim that these elements lack a text. */
export function assertAllTextListed(elements: readonly LiveElement[]): void {
  const open = elements.flatMap(flatten).find((each) => each.mayShowMoreText && !hasState(each, 'hidden'));
  if (open) throw textIsUnknown(open);
}

/** Throws where text that is not in the tree could change what the matches are taken to prove. */
export async function assertNoTextMissed(call: Call, target: Target, root: LiveElement, proof: Proof): Promise<void> {
  const { selector } = target;
  if (!root.children.some(mayShowMore)) return;
  const index = new TreeIndex(root);
  const gaps = whileMatching(call, selector, () => unlistedTextIn(selector, index));
  const matches = gaps.length > 0 ? matchInTime(call, selector, index) : [];
  const needsAll = proof === 'count' || (proof === 'absence' && matches.length === 0);
  const gap = gaps.find(({ isDecisive }) => (isDecisive && matches.length > 0) || (!isDecisive && needsAll));
  if (gap && !(matches.length === 0 && (await isListedAsHidden(call, target, selector))))
    throw textIsUnknown(gap.element);
}

/** What the toolkit reports, and calls hidden, is the one that the locator means. */
export async function isListedAsHidden(call: Call, { app }: Target, selector: Selector): Promise<boolean> {
  const needs = needsOf(selector);
  const wanted = needs.wanted && [...needs.wanted, { roles: ['listitem' as const] }];
  const root = await app.driver.read({ ...needs, wanted, firstOf: undefined, hidden: true }, call.signal);
  // Kirigami keeps a hidden twin, with the text, beside each nameless item of a sidebar.
  if (flatten(root).some(hidesItsName)) return false;
  for (const each of flatten(root)) each.states = each.states.filter((state) => state !== 'hidden');
  return matchInTime(call, selector, new TreeIndex(root)).length > 0;
}
