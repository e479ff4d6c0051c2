/** What keys are in a test. Typing becomes the value that it has led to; only where it leads to none, the keys themselves. */
import {
  type Argument,
  hasState,
  isField,
  type KeyInput,
  type LiveElement,
  type Statement,
  secretVariable,
} from '@paneproof/model';
import { characterOf, chordOf } from '../live/chords.js';
import type { Reading } from '../live/reading.js';
import {
  comboGesture,
  currentItem,
  hasOpenMenu,
  isFromMenuBar,
  menuChoice,
  openComboBox,
  opensMenu,
} from './choices.js';
import type { Gesture, Observation, Outcome } from './gesture.js';
import { numberChange } from './pointer.js';
import { type Change, type Entry, MENU, NO_CHANGE, valueChange } from './script.js';

const EDITING = /^((Control\+)?(Shift\+)?(Backspace|Delete)|Control\+(Shift\+)?[vxyz]|Shift\+Insert)$/;
const MOVING = /^((Control\+)?(Shift\+)?(Arrow\w+|Home|End|PageUp|PageDown)|Control\+a)$/;
const OPENS_MENU_BAR = /^(Alt\+.|F10)$/u;
const NOT_ASCII = /[^\p{ASCII}]/gu;

/** Whether the key does no more in a field than change its text. */
export function edits(input: KeyInput): boolean {
  return !input.key || characterOf(input) !== undefined || EDITING.test(chordOf(input));
}

/** What such a key selects may matter to what follows, so it stays in the test unless more is typed. */
function movesCaret(input: KeyInput): boolean {
  return MOVING.test(chordOf(input));
}

export function takesText(element: LiveElement | undefined): element is LiveElement {
  if (!element || hasState(element, 'readonly') || element.role === 'slider') return false;
  return isField(element.role) && (hasState(element, 'editable') || hasState(element, 'password'));
}

/** `keys` may grow while the gesture lasts. */
export function keyGesture(observation: Observation, keys: readonly KeyInput[], last: Entry | undefined): Gesture {
  const { reading } = observation;
  const { focused } = reading;
  const chord = keys[0] ? chordOf(keys[0]) : '';
  const combo = openComboBox(reading, last);
  const raw = (after?: Reading): Entry[] => rawKeys(observation, keys, after);
  if (combo && !takesText(focused)) return comboGesture(reading, combo, last, raw());
  if (!combo && hasOpenMenu(reading)) return menuGesture(reading, chord, raw());
  if (focused?.role === 'combobox' && !takesText(focused) && chord !== 'Tab' && !chord.startsWith('Control'))
    return comboGesture(reading, focused, last, raw());
  return (outcome) => {
    const { after } = outcome;
    // The focus may turn out to have been in a password field.
    if (!after && !outcome.isFinal && keys.length === 1 && !takesText(focused)) return NO_CHANGE;
    if (OPENS_MENU_BAR.test(chord) && after && hasOpenMenu(after)) return tagged(raw(), MENU);
    const number =
      focused?.role === 'slider' && numberChange(reading.selectorOf(focused), focused, after?.find(focused.key));
    return number || typing(observation, keys, outcome) || { adds: raw(after) };
  };
}

function tagged(entries: Entry[], tag: string): Change {
  return { adds: entries.map((entry) => ({ ...entry, tag })) };
}

function menuGesture(reading: Reading, chord: string, raw: Entry[]): Gesture {
  const item = chord === 'Enter' ? currentItem(reading) : undefined;
  const choice = item && !opensMenu(item) ? menuChoice(reading, item) : undefined;
  const mayUndo = chord === 'Escape' && isFromMenuBar(reading);
  return ({ after }) =>
    choice ?? (mayUndo && after && !hasOpenMenu(after) ? { drops: MENU, adds: [] } : tagged(raw, MENU));
}

/** Nothing if the keys went to no field. */
function typing(observation: Observation, keys: readonly KeyInput[], { after, isFinal }: Outcome): Change | undefined {
  const { reading, earlier = reading } = observation;
  const echoesIn = (field: LiveElement): boolean =>
    echoes(keys, earlier.find(field.key) ?? field, after?.find(field.key));
  const isFocusKnown = !observation.earlier && reading.focused !== undefined;
  // An app may also hand the focus on a moment later, or at the first key.
  const candidates = isFocusKnown ? [reading.focused, reading.find(after?.focused?.key ?? '')] : reading.elements;
  // Enter may add a line to another field than its own, as by closing a dialog.
  const field = (keys.every(edits) ? candidates.filter(takesText).find(echoesIn) : undefined) ?? reading.focused;
  if (!takesText(field)) return undefined;

  const now = after?.find(field.key);
  const fill = (value: Argument): Change =>
    valueChange(field, { on: reading.selectorOf(field), call: 'fill', args: [value] });
  const entersText = keys.some(
    (key) => !key.key || characterOf(key) !== undefined || /\+(v|Insert)$/.test(chordOf(key)),
  );
  if (entersText && [field, now].some((each) => each && hasState(each, 'password')))
    return fill({ secret: secretVariable(field.name), text: textOf(keys) });
  if (now && echoesIn(field)) return fill(now.value ?? '');
  // A toolkit may be slow to tell a field's value, or that it hides it.
  if (entersText && !isFinal) return NO_CHANGE;
  const typed = textOf(keys);
  const wasReplaced = !observation.earlier && (field.value ?? '') === (field.selectedText ?? '');
  // Enter has closed the dialog or emptied the field before it could be read.
  if (typed && wasReplaced && !now?.value && !mayBeSecret(observation, after)) return fill(typed);
  const raw = rawKeys(observation, keys, after);
  return keys.every((key) => edits(key) || movesCaret(key)) && !entersText ? tagged(raw, field.key) : { adds: raw };
}

/** What the keys type, if they are only characters and Backspace. */
function textOf(keys: readonly KeyInput[]): string | undefined {
  const characters: string[] = [];
  for (const key of keys) {
    const character = characterOf(key);
    if (character !== undefined) characters.push(character);
    else if (chordOf(key) === 'Backspace') characters.pop();
    else return undefined;
  }
  return characters.join('');
}

/** Whether the field's new value is what the keys have typed. A calculator's display, say, shows something else. */
function echoes(keys: readonly KeyInput[], { value: old = '' }: LiveElement, now: LiveElement | undefined): boolean {
  const value = now?.value;
  if (value === undefined || value === old) return false;
  const gained = (pattern: RegExp): boolean => (value.match(pattern)?.length ?? 0) > (old.match(pattern)?.length ?? 0);
  const [first] = keys;
  if (first && !edits(first) && !movesCaret(first))
    return chordOf(first) === 'Enter' ? gained(/\n/g) : chordOf(first) === 'Tab' && gained(/\t/g);
  const typed = textOf(keys);
  // An input method makes other characters of the keys.
  if (typed === undefined || (gained(NOT_ASCII) && typed.search(NOT_ASCII) < 0)) return true;
  const fold = (text: string): string => text.normalize('NFD').toLowerCase();
  const shown = fold(value);
  let at = 0;
  return [...fold(typed)].every((character) => {
    at = shown.indexOf(character, at) + 1;
    return at > 0;
  });
}

/** Whether the keys may have gone into a password field, for all that is known. */
function mayBeSecret({ reading, earlier }: Observation, after: Reading | undefined): boolean {
  const isPassword = (element: LiveElement | undefined): boolean =>
    element !== undefined && hasState(element, 'password');
  const window = reading.activeWindow;
  if (!window || window.opaque || isPassword(reading.focused) || isPassword(after?.focused)) return true;
  if (!earlier && reading.focused) return false;
  return [earlier, reading, after].some((each) => each?.elements.some(isPassword));
}

function rawKeys(observation: Observation, keys: readonly KeyInput[], after: Reading | undefined): Entry[] {
  const { reading } = observation;
  const isInField = takesText(reading.focused) && reading.popups.length === 0 && !observation.earlier;
  const target = isInField ? reading.focused : reading.activeWindow;
  const on = target ? reading.selectorOf(target) : 'window=main';
  const isSecret = mayBeSecret(observation, after);
  const statementFor = (key: KeyInput): Statement => {
    const character = characterOf(key);
    if (!key.key) return { comment: 'A key that has no name was pressed.' };
    if (character === undefined || (character === ' ' && keys.length === 1 && !isSecret))
      return { on, call: 'press', args: [chordOf(key)] };
    const secret = secretVariable(`${target?.name ?? ''} text`);
    return { on, call: 'pressSequentially', args: [isSecret ? { secret, text: character } : character] };
  };
  return keys.map((key) => ({ statement: statementFor(key) }));
}
