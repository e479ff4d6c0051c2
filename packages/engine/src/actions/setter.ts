import {
  type Delivery,
  describeElement,
  flatten,
  hasCode,
  hasState,
  ignoreError,
  type LiveElement,
  PaneproofError,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import { learnOfExit } from '../close.js';
import type { AppContext } from '../context.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import type { Find } from './actionability.js';
import { notOffered, realInputRefusal } from './delivery.js';
import { exclusively } from './exclusive.js';

/** A state that an action wants an element to be in, and the two ways there. */
export interface Setter {
  /** Ends the sentence "offers no action to". */
  job: string;
  /** The kind of input that is tried first under `auto`. */
  prefer: Delivery;
  /** Whether, under `auto`, this element gets real input and nothing else, wherever that is allowed and reaches it. */
  needsInput?(element: LiveElement): boolean;
  /** Throws if the element is not, or not yet, one that this can be done to. */
  verify?(element: LiveElement): void;
  holds(element: LiveElement): boolean;
  /** The state in question, in words: `is not checked`. A change in it shows that the action had some effect. */
  describe(element: LiveElement): string;
  /** Whether a state that has settled will do in place of the wanted one, as when a field reformats its text. */
  accepts?(before: LiveElement, after: LiveElement): boolean;
  /** Runs in place of the action when the state holds from the start. */
  whenHolds?(found: Resolved): Promise<void>;
  /** Set where sending it twice does no harm, so that the other kind of input may follow one that shows no effect. */
  isRepeatable?: boolean;
  /** Whether the element cannot show the result of what was sent, and the caller checks it in another way. */
  isCheckedElsewhere?(): boolean;
  /** Runs each time that the element has been read back. */
  afterRead?(before: LiveElement, after: Resolved): void;
  /** Each returns false if it cannot be used on this element. The element carries its text. */
  semantic(found: Resolved): Promise<boolean>;
  physical(found: Resolved): Promise<boolean>;
}

const WITH_TEXT = { facets: ['text'] } as const;

/** Succeeds if the state already holds. Otherwise it acts once, and waits for the state until the deadline. */
export function set(call: Call, find: Find, setter: Setter): Promise<void> {
  return exclusively(call, find, (findAlone) => setAlone(call, findAlone, setter));
}

async function setAlone(call: Call, find: Find, setter: Setter): Promise<void> {
  const other = setter.prefer === 'semantic' ? 'physical' : 'semantic';
  const kinds: Delivery[] = call.input === 'auto' ? [setter.prefer, other] : [call.input];
  const tried: Delivery[] = [];
  let refusal: Error | undefined;
  let last: Resolved | undefined;
  let sentTo: Resolved | undefined;

  for (const kind of kinds) {
    const { found, outcome, only } = await retry(call, async () => {
      const found = await find();
      const { value, range, states, passwordLength } = await refresh(call, found, WITH_TEXT);
      Object.assign(found.element, { value, range, states, passwordLength });
      if (setter.holds(found.element)) {
        await setter.whenHolds?.(found);
        return { found, outcome: 'holds' };
      }
      setter.verify?.(found.element);
      const wantsInput = call.input === 'auto' && setter.needsInput?.(found.element);
      if (wantsInput && !(await realInputRefusal(call, windowOf(found))) && (await setter.physical(found)))
        return { found, outcome: 'sent', only: 'physical' as const };
      refusal = kind === 'physical' ? await realInputRefusal(call, windowOf(found)) : refusal;
      if (kind === 'physical' && refusal) return { found, outcome: 'unusable' };
      return { found, outcome: (await setter[kind](found)) ? 'sent' : 'unusable' };
    });
    last = found;
    if (outcome === 'holds' || (outcome === 'sent' && setter.isCheckedElsewhere?.())) return;
    if (outcome === 'unusable') continue;

    tried.push(only ?? kind);
    sentTo = found;
    if (only || !setter.isRepeatable || kind === kinds.at(-1)) break;
    const after = await readBack(call, find, found, setter, TIMEOUTS.firstTry);
    if (!after) return;
    if (after.passwordLength !== found.element.passwordLength) break;
    if (setter.describe(after) !== setter.describe(found.element) || (await hasNewWindow(call, found))) break;
  }

  if (!last) return;
  if (!sentTo) throw call.input === 'physical' && refusal ? refusal : notOffered(call, last, setter.job, refusal);
  const after = await readBack(call, find, sentTo, setter, Number.POSITIVE_INFINITY);
  if (!after) return;
  const asks = await hasNewWindow(call, sentTo);
  const inputs = tried.map((kind) => (kind === 'semantic' ? 'an accessibility action' : 'real input')).join(' and ');
  const message = `tried to ${setter.job} with ${inputs}, but ${describeElement(after)} ${setter.describe(after)}`;
  const advice = asks ? '\nThe app opened a window. If it asks first, use click() and answer it.' : '';
  throw new PaneproofError('NO_EFFECT', message + advice, { retry: 'unsafe' });
}

export async function hasNewWindow(call: Call, { app, index }: Resolved): Promise<boolean> {
  const known = index.root.children.map(({ window }) => window?.id);
  return (await app.driver.windows(call.signal)).some(({ id, kind }) => kind !== 'popup' && !known.includes(id));
}

/** Waits for the wanted state. Returns the element as it stayed, if that did not come. */
async function readBack(
  call: Call,
  find: Find,
  found: Resolved,
  setter: Setter,
  timeout: number,
): Promise<LiveElement | undefined> {
  let after: LiveElement | undefined;
  const read = (element?: LiveElement): Promise<LiveElement | undefined> | undefined =>
    element && found.app.driver.reread(element.key, { ...WITH_TEXT, deep: false }, call.signal);
  const attempt = async (): Promise<void> => {
    await found.app.driver.sync(call.signal);
    const previous = after;
    after = await read(previous ?? found.element);
    // WPF goes on answering for a control that has been taken out of its window.
    if (!after || hasState(after, 'hidden')) after = (await read(await replacementOf(call, find, found))) ?? after;
    // An element that the action removed, as a ticked task may be, has taken it.
    if (!after) return assertNoCrash(found.app);
    setter.afterRead?.(found.element, { ...found, element: after });
    if (setter.holds(after)) return;
    if (previous && previous.value === after.value && setter.accepts?.(found.element, after)) return;
    throw new NotYet(`${describeElement(after)} ${setter.describe(after)}`);
  };
  const result = await keepTrying(call, attempt, timeout).catch(ignoreQuit(found.app));
  return result instanceof NotYet ? (after ?? found.element) : undefined;
}

/** For `.catch()`: an app that quits in answer to an action has taken it, unless it crashed. */
export const ignoreQuit =
  (app: AppContext) =>
  (error: unknown): Promise<undefined> | undefined =>
    hasCode(error, 'APP_EXITED') && !app.ending.crash ? undefined : Promise.reject(error);

/** What the app has built in the place of an element that has gone. It may well have the old state. */
async function replacementOf(call: Call, find: Find, old: Resolved): Promise<LiveElement | undefined> {
  await assertNoCrash(old.app);
  const now = await keepTrying(call, find, 0).catch(ignoreError('looking for an element that was rebuilt'));
  if (!now || now instanceof NotYet) return undefined;
  const { role, name } = old.element;
  const alike = ({ index }: Resolved, anyName = false): LiveElement[] =>
    flatten(index.root).filter(
      (each) => each.role === role && !hasState(each, 'hidden') && (anyName || each.name === name),
    );
  const isRenamed = alike(now).length === 0;
  const [before, after] = [alike(old, isRenamed), alike(now, isRenamed)];
  // Where there are fewer of its kind, the locator has moved on to a neighbour.
  return before.length === after.length && after[before.indexOf(old.element)] === now.element ? now.element : undefined;
}

/** An element also goes away when its app crashes. */
export async function assertNoCrash(app: AppContext): Promise<void> {
  await learnOfExit(app);
  if (app.ending.crash) app.assertRunning();
}
