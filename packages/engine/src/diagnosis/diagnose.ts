import {
  center,
  describeElement,
  hasState,
  ignoreError,
  type LiveElement,
  printSelector,
  within,
} from '@paneproof/model';
import {
  coverProblem,
  disabledProblem,
  hiddenProblem,
  layersAt,
  menuProblem,
  modalProblem,
  type Problem,
  windowProblem,
} from '../actions/problems.js';
import { liveArea, partOnScreen } from '../actions/view.js';
import type { Call } from '../calls/call.js';
import { explain, retry } from '../calls/retry.js';
import type { Target } from '../context.js';
import { findHidden, findOneOrNone, noMatch, type Resolved, refresh, windowOf } from '../lookup.js';
import { clippingProblem } from './clipping.js';
import { type Diagnosis, detailsOf, printable } from './diagnosis.js';

/** The rest is for making the error before the call is aborted. */
const SHARE_OF_GRACE = 0.7;

/** Looks once, and changes nothing. */
export async function diagnose(call: Call, target: Target): Promise<Diagnosis> {
  const selector = printSelector(target.selector);
  const diagnosis = await retry(call, async (): Promise<Diagnosis> => {
    const found = (await findOneOrNone(call, target, 'presence')) ?? (await findHidden(call, target));
    if (found) return examine(call, found);
    const advice = (await explain(call, noMatch(call, target))).join('\n');
    const missing: Problem = { kind: 'missing', message: `nothing matches ${selector}`, blocking: true };
    return { usable: false, problems: [advice ? { ...missing, advice } : missing] };
  });
  return printable(diagnosis, selector);
}

/** The lines for the error of an action that has run out of time. Of a slow app, only what the last try has read. */
export async function quoteDiagnosis(call: Call, found: Resolved): Promise<string[]> {
  const { element } = found;
  const whole = await within(call.remainingWithGrace * SHARE_OF_GRACE, examine(call, found)).catch(
    ignoreError('diagnosing the element'),
  );
  const known = [hiddenProblem(element), disabledProblem(element), modalProblem(found)];
  const lines = detailsOf(whole ?? { problems: known.filter((problem) => problem !== undefined) });
  return lines.length > 0 ? [`Diagnosis of ${describeElement(element)}:`, ...lines] : [];
}

async function examine(call: Call, found: Resolved): Promise<Diagnosis> {
  const element = await refresh(call, found);
  const modal = modalProblem(found);
  // A toolkit may tell that an element is hidden only by what holds it, which one read of it alone does not see.
  const hidden = hiddenProblem(found.element) ?? hiddenProblem(element);
  const states = [hidden && (await withHolder(call, hidden, found)), disabledProblem(element), modal];
  const places = hidden ? [] : await placeProblems(call, found, element, modal !== undefined);
  const problems = [...states, ...places].filter((problem) => problem !== undefined);
  return { usable: !problems.some(({ blocking }) => blocking), problems, element: factsOf(element) };
}

/** Names what to open: a hidden tab panel or window around it, or a menu or item that shows and is collapsed. */
async function withHolder(call: Call, problem: Problem, { app, element, index }: Resolved): Promise<Problem> {
  const holder = index
    .ancestors(element)
    .find(({ role, window, states }) =>
      states.includes('hidden') ? role === 'tabpanel' || window : states.includes('collapsed'),
    );
  if (!holder) return { ...problem, advice: 'Open the menu, tab or window that holds it, if there is one.' };
  // The lookup may have read the ancestors without their names.
  const named = holder.name ? holder : await app.driver.reread(holder.key, { facets: [], deep: false }, call.signal);
  const by = describeElement(named ?? holder);
  return { ...problem, advice: `Open ${by}, which holds it.`, by };
}

async function placeProblems(
  call: Call,
  found: Resolved,
  element: LiveElement,
  isBehindModal: boolean,
): Promise<(Problem | undefined)[]> {
  const window = windowOf(found);
  const shown = window && (await partOnScreen(call, element, window));
  const [clipping, layers] = await Promise.all([
    clippingProblem(call, found, element, shown),
    shown && layersAt(call, found, element, center(liveArea(element, shown))),
  ]);
  const menu = menuProblem(found);
  // That the dialog or menu also lies over the element is no news.
  const above = layers && !isBehindModal && !menu ? windowProblem(found, layers.above) : undefined;
  return [menu, clipping, above, coverProblem(element, layers?.cover)];
}

function factsOf(element: LiveElement): NonNullable<Diagnosis['element']> {
  const { role, name, states, actions, bounds, shortcut, accessKey } = element;
  // Without a relation for it, a toolkit has only the description in which to say what is wrong.
  const errorMessage = element.errorMessage || (hasState(element, 'invalid') ? element.description : undefined);
  return {
    role,
    name,
    states,
    actions,
    ...(element.unknownStates?.includes('disabled') && { mayBeDisabled: true }),
    ...(bounds && { bounds }),
    ...(shortcut && { shortcut }),
    ...(accessKey && { accessKey }),
    ...(errorMessage && { errorMessage }),
  };
}
