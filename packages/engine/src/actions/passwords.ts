/** Finds out, before text is sent, whether it will go into a password field. */

import {
  flatten,
  hasState,
  ignoreError,
  isField,
  type Key,
  type LiveElement,
  typedTexts,
  within,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import type { InputLock } from '../input-lock.js';
import { TIMEOUTS } from '../timeouts.js';

interface Field {
  app: AppContext;
  element: LiveElement;
}

/** What an app says of its text fields. */
interface Fields {
  /** The field that the keys go to, where that is a password field or the call's target. */
  focused: Field | undefined;
  passwords: Field[];
  /** The keys of the fields that do not say yet whether they are password fields, and of all fields. */
  doubtful: string[];
  keys?: string[];
}

const LONGEST_UNKNOWN_RUN = 64;
const LEAVES_FIELD = /[\t\r\n]/;

/** The keys that have gone into one password field in a row: together they are its password. */
const runs = new WeakMap<AppContext, { key: string; text: string }>();

/** For text that replaces a field's value. */
export function noteValue({ app, element }: Field, text: string): void {
  runs.delete(app);
  if (app.passwords.includes(element)) addToPassword({ app, element }, text);
  else typedTexts.addPlain(text);
}

/** Runs once the keys have been sent, or have failed to be. */
export type AfterKeys = () => Promise<void>;
const NOTHING_MORE: AfterKeys = async () => {};

/** For text that is typed into this element, or wherever the focus is. Where the kind of field stays unknown, it is secret. */
export async function noteText(call: Call, text: string, target?: Field): Promise<AfterKeys> {
  call.hasTyped = true;
  const staysInTarget = target && isField(target.element.role) && !LEAVES_FIELD.test(text);
  const isKnown = staysInTarget && !target.element.mayBePassword;
  const before = isKnown ? { focused: target, passwords: [], doubtful: [] } : await lookAtFields(call, target?.app);
  if (before && (before.doubtful.length === 0 || before.focused)) {
    noteInView(text, before);
    if (before.doubtful.length === 0) return NOTHING_MORE;
  }
  return async () => {
    const after = await lookAtFields(call, target?.app);
    // A field that has gone, as with its dialog, can no longer say what it was.
    const canTell = before ? before.doubtful.every((key) => after?.keys?.includes(key)) : !LEAVES_FIELD.test(text);
    if (!after || !canTell) return noteUnknown(call, text);
    if (!before?.focused) noteInView(text, after);
    if (LEAVES_FIELD.test(text))
      for (const field of after.passwords.filter(({ element }) => before?.doubtful.includes(element.key)))
        for (const part of text.split(LEAVES_FIELD)) if (part) noteValue(field, part);
  };
}

function noteInView(text: string, { focused, passwords }: Fields): void {
  const [first = '', ...later] = text.split(LEAVES_FIELD);
  const isPassword = focused?.app.passwords.includes(focused.element);
  if (focused && isPassword) addToPassword(focused, first);
  // Where a tab or Enter leads is not known, so each password field may get each later part.
  for (const field of passwords) for (const part of later) if (part) noteValue(field, part);
  if (!isPassword && (passwords.length === 0 || later.join('') === '')) typedTexts.addPlain(text);
}

/** The single keys that have been pressed in a row, where no tree said what took them. */
const unknownRuns = new WeakMap<InputLock, string>();

function noteUnknown({ desktop: { inputLock } }: Call, text: string): void {
  for (const part of text.split(LEAVES_FIELD)) typedTexts.addPassword({ text: part });
  const run = [...text].length === 1 ? (unknownRuns.get(inputLock) ?? '') + text : '';
  unknownRuns.set(inputLock, run.slice(-LONGEST_UNKNOWN_RUN));
  typedTexts.addPassword({ text: run, unfinished: true });
}

/** For a key or chord that is pressed. */
export async function noteKeys(call: Call, keys: readonly Key[], target?: Field): Promise<AfterKeys> {
  const names = keys.map((key) => ('name' in key ? key.name.replace(/Right$/, '') : key.character));
  const chord = names.join('+');
  const last = keys.at(-1);
  if (chord === 'Control+v' || chord === 'Shift+Insert') {
    const pasted = await call.desktop.driver.clipboard.read(call.signal).catch(() => '');
    return noteText(call, pasted.split(LEAVES_FIELD).join(''), target);
  }
  if (chord === 'Backspace' || chord === 'Delete') return noteText(call, '', target);
  if (last && 'character' in last && names.slice(0, -1).every((name) => name === 'Shift'))
    return noteText(call, names.length > 1 ? last.character.toUpperCase() : last.character, target);
  if (chord === 'Tab' || chord === 'Enter') unknownRuns.delete(call.desktop.inputLock);
  return NOTHING_MORE;
}

function addToPassword({ app, element }: Field, text: string): void {
  const { key } = element;
  const run = runs.get(app);
  const whole = (run?.key === key ? run.text : '') + text;
  runs.set(app, { key, text: whole });
  typedTexts.addPassword({ text });
  typedTexts.addPassword({ text: whole, unfinished: [...text].length <= 1 });
  app.passwords.countTyping(element);
}

/** Nothing if the app that has the keyboard does not say in time, or has no tree. */
async function lookAtFields(call: Call, known: AppContext | undefined): Promise<Fields | undefined> {
  const look = async () => {
    const app = known ?? (await call.desktop.activeApp(call.signal));
    const root = await app?.driver.read({ facets: [], hidden: false, wanted: [{ roles: ['textbox'] }] }, call.signal);
    if (!app || !root || root.children.some(({ opaque, window }) => opaque && window?.active)) return undefined;
    const fields = flatten(root).filter(({ role }) => isField(role));
    const passwords = fields.filter((element) => app.passwords.includes(element)).map((element) => ({ app, element }));
    return {
      focused: passwords.find(({ element }) => hasState(element, 'focused')),
      passwords,
      doubtful: fields.filter(({ mayBePassword }) => mayBePassword).map(({ key }) => key),
      keys: fields.map(({ key }) => key),
    };
  };
  return within(Math.min(TIMEOUTS.focusedField, call.remaining / 2), look()).catch(
    ignoreError('finding the focused field'),
  );
}
