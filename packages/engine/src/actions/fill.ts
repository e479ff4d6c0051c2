import {
  describeElement,
  hasState,
  invalid,
  isField,
  type LiveElement,
  quoted,
  textOf,
  typedTexts,
  unsupported,
  wrongKind,
} from '@paneproof/model';
import { checkArgument, Rule } from '../arguments.js';
import type { Call } from '../calls/call.js';
import { NotYet } from '../calls/retry.js';
import { type Resolved, windowOf } from '../lookup.js';
import type { Find } from './actionability.js';
import { catchUp } from './catch-up.js';
import { realInputRefusal, sendCommand, sendInput } from './delivery.js';
import { isEditedInPlace, typeInPlace } from './edit-in-place.js';
import { focusByPointer, takeFocus } from './focus.js';
import { bringToFront } from './foreground.js';
import { pressChord, selectFromEndToStart, typeText } from './keys.js';
import { assertHasSameParts, hasParts, typeParts } from './parts.js';
import { noteValue } from './passwords.js';
import { readBetweenKeys } from './read-between-keys.js';
import { isSameNumber, showsValue, withUnixLines } from './same-value.js';
import { typeSegments } from './segments.js';
import { set } from './setter.js';
import { slide } from './slide.js';
import { mayOpenSuggestions } from './suggestions.js';

/** A user would paste a longer text. */
const LONGEST_TYPED = 1000;
const NO_LENGTH = 'does not tell how many characters it holds. Use pressSequentially(), and assert the effect.';
/** A tab or a line break may leave the field, or press a button. */
const isTypeable = (text: string): boolean => text.length <= LONGEST_TYPED && !/[\t\r\n]/.test(text);

/** `completed` will do in place of the text, where the field is known to complete it to that. */
export function fill(call: Call, find: Find, text: string, { completed = text } = {}): Promise<void> {
  // A restore comes here too, and must not write back a text that was cut when it was captured.
  checkArgument('the value', text, Rule.typedText);
  if (text.includes('\0')) throw invalid('the value holds a NUL character, which no field can');
  const number = text.trim() === '' ? Number.NaN : Number(text);
  const isNumeric = (element: LiveElement): boolean => element.range !== undefined && Number.isFinite(number);
  let typedInPlace = false;
  let lastLength = 0;
  /** Only its length can be read, which proves nothing if the old password was as long. */
  const prepare = async (found: Resolved): Promise<void> => {
    if (text && hasLengthOf(found.element, text)) {
      await fill(call, async () => found, '');
      found.element.passwordLength = 0;
    }
    noteValue(found, text);
  };
  const filled = set(call, find, {
    job: 'fill it',
    prefer: 'semantic',
    isRepeatable: true,
    // The driver can select each part of a date, which keys cannot be trusted to.
    needsInput: (element) => element.input?.neededTo === 'setValue' && isTypeable(text) && !hasParts(element),
    verify: (element) => verify(element, text, number),
    holds: (element) => {
      if (hasState(element, 'password')) return call.delivery !== undefined && hasLengthOf(element, text);
      if (!isField(element.role)) return false;
      // The text is in the user's locale, where 1.000 may be a thousand. What has been typed is not in the range yet.
      const sameNumber = isNumeric(element) && isSameNumber(number, element.range?.now ?? Number.NaN);
      const sameText =
        element.value !== undefined && [text, completed].map(withUnixLines).includes(withUnixLines(element.value));
      if (call.delivery || !isNumeric(element)) return sameNumber || sameText;
      return sameNumber && (element.role === 'slider' || showsValue(text, element.value ?? '', { isNew: true }));
    },
    describe: (element) => {
      if (!hasState(element, 'password'))
        return `holds ${quoted(isEditedInPlace(element) ? element.name : (element.value ?? ''))}`;
      if (element.passwordLength === undefined) return NO_LENGTH;
      return `holds ${element.passwordLength < text.length ? 'fewer' : 'more'} characters than the password has`;
    },
    accepts: (before, after) => {
      if (hasState(after, 'password')) return false;
      const [old = '', now = ''] = [before, after].map((each) => (isEditedInPlace(each) ? textOf(each) : each.value));
      const isUncommitted = after.range?.now === before.range?.now && now !== old;
      return (!isNumeric(after) || isUncommitted) && showsValue(text, now, { isNew: now !== old });
    },
    whenHolds: (found) => {
      noteValue(found, text);
      return focusIfAllowed(call, found);
    },
    afterRead: (before, found) => {
      const { app, element } = found;
      lastLength = element.passwordLength ?? 0;
      // GTK 4 shows that a plain field hides its text only once it holds some.
      if (hasState(element, 'password') && !hasState(before, 'password')) noteValue(found, text);
      if (element.key !== before.key && app.passwords.includes(before)) app.passwords.countTyping(element);
      app.passwords.maskRevealed(element);
    },
    isCheckedElsewhere: () => typedInPlace,
    semantic: async (found) => {
      await prepare(found);
      await focusIfAllowed(call, found);
      const range = isNumeric(found.element) ? [{ type: 'setRange', value: number } as const] : [];
      const send = () => sendCommand(call, found, ...range, { type: 'setValue', value: text });
      return mayOpenSuggestions(found, send);
    },
    physical: async (found) => {
      if (hasParts(found.element)) {
        if (call.input !== 'physical') return false;
        const problem = `${describeElement(found.element)} has several parts, which real keys cannot be trusted to fill`;
        throw unsupported(`${problem}. Pass { input: 'auto' }, or use pressSequentially().`);
      }
      await prepare(found);
      const { nextPart } = found.element.input ?? {};
      if (nextPart) return typeParts(call, found, text, nextPart);
      typedInPlace = isEditedInPlace(found.element);
      if (typedInPlace) return typeInPlace(call, found, text);
      const segments = found.element.input?.segments;
      if (segments) return typeSegments(call, found, segments, text);
      return found.element.role === 'slider' || found.element.input?.step
        ? slide(call, found, number)
        : mayOpenSuggestions(found, () => type(call, found, text));
    },
  });
  // What a field has kept of a password is as secret as the whole.
  return filled.finally(() => typedTexts.addPassword({ text: text.slice(0, lastLength) }));
}

/** Toolkits count a password's UTF-16 units, its code points, or the dots that they draw for it. */
function hasLengthOf({ passwordLength = -1 }: LiveElement, text: string): boolean {
  return [text.length, [...text].length, [...new Intl.Segmenter().segment(text)].length].includes(passwordLength);
}

function verify(element: LiveElement, text: string, number: number): void {
  const { role, range } = element;
  if (element.input?.nextPart) assertHasSameParts(element, text);
  else if (role === 'combobox' && !hasState(element, 'editable'))
    throw wrongKind(element, 'editable', ' Use selectOption().');
  if (!isField(role) && !hasState(element, 'editable') && !isEditedInPlace(element))
    throw wrongKind(element, 'a field');
  if (hasState(element, 'readonly')) throw new NotYet(`${describeElement(element)} is read-only`);
  const outOfRange = range && (number < range.min || number > range.max);
  // A spin button may show a unit or a time, but never no digit.
  const noNumber =
    role === 'slider' ? Number.isNaN(number) : role === 'spinbutton' && !hasParts(element) && /^\D+$/.test(text);
  if (outOfRange || noNumber) {
    const expected = range && range.max < Number.MAX_VALUE ? `a number from ${range.min} to ${range.max}` : 'a number';
    throw invalid(`${describeElement(element)} takes ${expected}, not ${quoted(text)}`);
  }
}

/** As in Playwright, a filled field has the focus, so that keys can follow. A field that refuses it is still filled. */
async function focusIfAllowed(call: Call, found: Resolved): Promise<void> {
  if (await realInputRefusal(call, windowOf(found))) return;
  await call.desktop.inputLock.take(call.signal, async () => {
    await bringToFront(call, found);
    await call.aboutToAct();
    call.checkTime();
    if (hasState(found.element, 'focused')) return;
    const asked = await found.app.driver.perform(found.element.key, { type: 'focus' }, call.signal);
    if (!asked && hasState(found.element, 'focusable')) await focusByPointer(call, found);
  });
}

function type(call: Call, found: Resolved, text: string): Promise<boolean> {
  // Typed, these would leave the field or submit it, and the rest of the text would land elsewhere.
  const oneLine = found.element.singleLine || hasState(found.element, 'password');
  if ((oneLine ? /[\t\r\n]/ : /\t/).test(text)) {
    const what = text.includes('\t') ? 'a tab' : 'a line break';
    throw unsupported(
      `${what} cannot be typed into ${describeElement(found.element)}. To press that key, use press().`,
    );
  }
  return call.desktop.inputLock.take(call.signal, async () => {
    await takeFocus(call, found);
    const popups = await popupsOf(call, found);
    await sendInput(call, found.app, async () => {
      await selectAll(call, found);
      await (text ? typeText(call, text) : pressChord(call, 'Delete'));
    });
    if (text && !hasState(found.element, 'password')) await declineCompletion(call, found, text, popups);
    return true;
  });
}

async function popupsOf(call: Call, { app }: Resolved): Promise<number[]> {
  return (await app.driver.windows(call.signal)).filter(({ kind }) => kind === 'popup').map(({ id }) => id);
}

/** Deletes what a field has added to the text and selected, and closes a list of suggestions that would take the next click. */
async function declineCompletion(call: Call, found: Resolved, text: string, popups: number[]): Promise<void> {
  const { app, element } = found;
  const press = (key: string): Promise<void> => sendInput(call, app, () => pressChord(call, key));
  const now = await readBetweenKeys(call, found);
  const added = now?.value?.slice(text.length);
  if (added && now?.value?.toLowerCase().startsWith(text.toLowerCase()) && now.selectedText === added)
    await press('Delete');
  // A test that asks for real input may be after the list. With no list to close, the key may clear the field.
  const close = element.input?.closeSuggestions;
  if (call.input !== 'auto' || !close || element.input?.suggestsAfter) return;
  if ((await popupsOf(call, found)).some((id) => !popups.includes(id))) await press(close);
}

/** Control+A does nothing in some classic Windows fields, and the new text would then be added to the old. */
async function selectAll(call: Call, found: Resolved): Promise<void> {
  const { app, element } = found;
  await pressChord(call, 'Control+A');
  if (element.value === '') return;
  await catchUp(call, app);
  const now = await readBetweenKeys(call, found);
  const rest = now?.selectedText ? now.value?.replace(now.selectedText, '') : undefined;
  // A spin button keeps its prefix and its unit out of the selection.
  if (rest === '' || (rest !== undefined && element.role === 'spinbutton' && !/\d/.test(rest))) return;
  await selectFromEndToStart(call, element.singleLine ?? hasState(element, 'password'));
}
