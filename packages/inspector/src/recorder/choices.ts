/** Menus and combo boxes: whatever it took to get to an item, choosing it is one statement. */
import { flatten, hasState, isMenuItem, type LiveElement, looseName, normalizeText, textOf } from '@paneproof/model';
import type { Reading } from '../live/reading.js';
import type { Gesture } from './gesture.js';
import { type Change, type Entry, MENU, valueChange } from './script.js';

export function opensMenu(item: LiveElement): boolean {
  return hasState(item, 'collapsed') || hasState(item, 'expanded');
}

export function hasOpenMenu(reading: Reading): boolean {
  return (
    reading.popups.some((popup) => popup.opaque || flatten(popup).some(isMenuItem)) ||
    reading.elements.some((each) => isMenuItem(each) && hasState(each, 'expanded'))
  );
}

/** Whether the menu that is open hangs from a menu bar. */
export function isFromMenuBar(reading: Reading): boolean {
  return openItems(reading).some((item) => reading.index.topLevel(item).window?.kind !== 'popup');
}

/** The items whose menus are open, the outermost first. A submenu also opens under a resting pointer, so clicks don't tell. */
function openItems(reading: Reading): LiveElement[] {
  const others = reading.windows.filter((window) => !reading.popups.includes(window));
  return [...others, ...reading.popups]
    .flatMap(flatten)
    .filter((each) => isMenuItem(each) && hasState(each, 'expanded'));
}

/** Nothing where names do not lead to the item. */
export function menuChoice(reading: Reading, item: LiveElement): Change | undefined {
  const siblingsOf = (each: LiveElement): LiveElement[] => reading.index.ancestors(each)[0]?.children ?? [];
  const window = reading.index.topLevel(item);
  const newer = reading.popups.includes(window) ? reading.popups.slice(reading.popups.indexOf(window) + 1) : [];
  const leadsToIt = (open: LiveElement): boolean =>
    !siblingsOf(item).includes(open) && !newer.includes(reading.index.topLevel(open));
  const path = [...openItems(reading).filter(leadsToIt), item];
  const isNamed = (each: LiveElement): boolean =>
    siblingsOf(each).find((other) => looseName(other.name) === looseName(each.name)) === each && each.name !== '';
  if (!path.every(isNamed)) return undefined;
  const statement = { on: '', call: 'selectMenu', args: [path.map(({ name }) => shortName(name))] };
  return { drops: MENU, adds: [{ statement }] };
}

function shortName(name: string): string {
  const short = normalizeText(name.replace(/(?<=\S)\t.*/s, '')).replace(/\s?(?::|…|\.\.\.)$/, '');
  return looseName(short) === looseName(name) ? short : name;
}

/** The item of an open menu that Enter would choose. */
export function currentItem(reading: Reading): LiveElement | undefined {
  const items = flatten(reading.popups.at(-1) ?? reading.index.root).filter(isMenuItem);
  return items.findLast((item) => hasState(item, 'selected') || hasState(item, 'focused'));
}

/** The combo box whose list the last statements have opened, if that is still open. */
export function openComboBox(reading: Reading, last: Entry | undefined): LiveElement | undefined {
  const combo = last?.tag !== undefined && last.comboValue !== undefined ? reading.find(last.tag) : undefined;
  return combo && isOpen(reading, combo) ? combo : undefined;
}

function isOpen(reading: Reading, combo: LiveElement): boolean {
  return hasState(combo, 'expanded') || reading.popups.length > 0;
}

/** Nothing where another option reads the same, since few toolkits could confirm the choice. */
export function optionChoice(reading: Reading, combo: LiveElement, item: LiveElement): Change | undefined {
  const labelOf = (each: LiveElement): string => each.name || textOf(each);
  const items = reading.index.ancestors(item)[0]?.children.filter(({ role }) => role === item.role) ?? [];
  if (items.some((each) => each !== item && labelOf(each) === labelOf(item))) return undefined;
  return valueChange(combo, { on: reading.selectorOf(combo), call: 'selectOption', args: [labelOf(item)] });
}

/** Keys or a click for a combo box. Once its list is closed, only the value that they have led to counts. */
export function comboGesture(reading: Reading, combo: LiveElement, last: Entry | undefined, raw: Entry[]): Gesture {
  const wasOpen = openComboBox(reading, last) === combo;
  const comboValue = (wasOpen ? last?.comboValue : combo.value) ?? '';
  const asDone = { adds: raw.map((entry) => ({ ...entry, tag: combo.key, comboValue })) };
  return ({ after }) => {
    const now = after?.find(combo.key);
    if (!after || !now?.value || isOpen(after, now) || now.value === comboValue) return asDone;
    return valueChange(combo, { on: reading.selectorOf(combo), call: 'selectOption', args: [now.value] });
  };
}
