import {
  type AppContext,
  bringToFront,
  type Call,
  captureState,
  restoreState,
  retry,
  runStep,
  Step,
  type Target,
  withPointerParked,
  withRealInput,
} from '@paneproof/engine';
import { hasCode, hasState, isTooltip, type LiveElement, printSelector, TreeIndex } from '@paneproof/model';
import type { AppState } from '@paneproof/state';
import type { Settings } from '../options.js';
import { keyboardUnreachable } from '../rules/live.js';
import { isPopup } from '../rules/names.js';
import { type Hit, review } from '../rules/rule.js';
import { dueIn, judgeWalk } from './judge-walk.js';
import type { LiveInspection } from './look.js';
import { Walker } from './walk.js';

const WALK_TIMEOUT = 60_000;
/** The walk ends when only this share of its time is left, for putting the state back. */
const RESERVE = 0.25;

/** Adds what Tab shows to the inspection. What could not be put back becomes a warning: the findings stand. */
export async function checkKeyboard(
  target: Target,
  inspection: LiveInspection,
  settings: Settings,
  restore: boolean,
): Promise<void> {
  const { app } = target;
  const options = { timeout: settings.timeout };
  await runStep(target, Step.action('audit', 'Walk with Tab through', {}, WALK_TIMEOUT), options, async (call) => {
    call.waitingFor = 'the walk with Tab';
    // Refused before anything is read or sent.
    await withRealInput(call, undefined, async () => {});
    const ignore = settings.exclude.map((selector) => printSelector(selector));
    const state = restore ? await captureState(call, app, { visitTabs: false, ignore }) : undefined;
    try {
      const hits = await withPointerParked(call, app, () => walkWindows(call, app, inspection));
      const counts = ({ rule, element }: Hit): boolean =>
        settings.rules.has(rule) && (inspection.covered.has(element) || !inspection.tree.parent(element));
      inspection.hits = inspection.hits.concat(hits.filter(counts));
    } finally {
      if (state && app.isRunning && !call.signal.aborted)
        inspection.warnings.push(...(await putBack(call, app, state)));
    }
  });
}

async function putBack(call: Call, app: AppContext, state: AppState): Promise<string[]> {
  try {
    await restoreState(call, app, state);
    return [];
  } catch (error) {
    if (!hasCode(error, 'RESTORE_FAILED')) throw error;
    // That advice names an option of another call.
    return [`After the walk with Tab, ${error.message.replace(/\nTo accept .*/, '')}`];
  }
}

async function walkWindows(
  call: Call,
  app: AppContext,
  { root, tree, pictures, covered }: LiveInspection,
): Promise<Hit[]> {
  const shown = root.children.filter((each) => each.window && !hasState(each, 'hidden'));
  const menu = shown.find((each) => each.window?.kind === 'popup' && !isTooltip(each));
  const modal = shown.findLast((each) => hasState(each, 'modal'));
  const hits: Hit[][] = [];
  for (const window of shown.filter((each) => pictures.has(each) && !isPopup(each))) {
    const due = dueIn(window, tree) as LiveElement[];
    if (!due.some((element) => covered.has(element))) continue;
    const obstacle = menu ? 'a menu is open' : modal && modal !== window && 'it is behind a modal dialog';
    if (obstacle) {
      hits.push([
        { rule: keyboardUnreachable, element: window, problem: review(`Tab was not tried here, because ${obstacle}.`) },
      ]);
      continue;
    }
    const hasTime = (): boolean => call.remaining > RESERVE * call.timeout;
    const walk = await withRealInput(call, window.window, async () => {
      await retry(call, () =>
        bringToFront(call, { app, element: window, index: new TreeIndex(root) }, { raise: true }),
      );
      return new Walker(call, app, { tree, window, due, hasTime }).run();
    });
    hits.push(judgeWalk(walk, window, tree));
  }
  return hits.flat();
}
