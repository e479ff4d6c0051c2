/** What only a pattern's methods give. Each costs calls of its own, so it is read only where nothing else says it. */

import { comboBox, drawsChoice } from '../classic/combo-box.js';
import { controlOf } from '../classic/controls.js';
import { edit, lengthOfEdit } from '../classic/text.js';
import type { Com } from '../native/com.js';
import { outValue } from '../native/ffi.js';
import { unless } from '../native/hresult.js';
import { takeBstr } from '../native/variant.js';
import { MOST_CHARACTERS_ASKED } from '../tree/content.js';
import { isType, type UiaNode } from '../tree/node.js';
import { isTypeName, isXaml, mayBeBareTypeName, shownText } from '../tree/toolkits/xaml.js';
import { mapElements, patternOf, type UiaElement } from './automation.js';
import type { Reading } from './reading.js';
import { itemAfter } from './virtual-items.js';

export function addText(reading: Reading, node: UiaNode, { selection }: { selection: boolean }): void {
  const { IsPassword, IsTextPatternAvailable, IsSelectionPatternAvailable, ValueValue } = node.properties;
  if (IsPassword) node.passwordLength ??= lengthOfPassword(reading, node);
  if (IsPassword || node.classic) return;
  const lacksValue = ValueValue === undefined;
  if (lacksValue && IsSelectionPatternAvailable && isType(node, 'ComboBox'))
    unless(['unsupported'], () => addChoice(reading, node));
  const hwnd = node.properties.NativeWindowHandle;
  if (hwnd && !ValueValue && !node.text && controlOf(hwnd) === comboBox) node.hasUnknownValue ??= drawsChoice(hwnd);
  // A document's elements hold its text already.
  const wantsText =
    lacksValue &&
    (isType(node, 'Edit') || (isType(node, 'Document') && node.children.every((child) => isType(child, 'ScrollBar'))));
  if (!IsTextPatternAvailable || !(wantsText || selection)) return;

  using element = reading.store.require(node.key);
  using pattern = patternOf(element, 'Text');
  if (!pattern) return;
  if (wantsText) node.text = textOf(pattern.find('get_DocumentRange'));
  if (!selection) return;
  using ranges = unless(['unsupported'], () => pattern.find('GetSelection'));
  const length = ranges ? outValue((target) => ranges.call('get_Length', target)) : 0;
  node.selectedText = Array.from({ length }, (_, at) => textOf(ranges?.find('GetElement', at))).join('');
}

/** Frameworks that give a dot for each character of a password. Any other may give no text, whatever it holds. */
const GIVES_DOTS = /^(WPF|XAML|Chrome|Qt)$/;

function lengthOfPassword(reading: Reading, { key, properties }: UiaNode): number | undefined {
  const { NativeWindowHandle: hwnd, FrameworkId = '' } = properties;
  if (hwnd && controlOf(hwnd) === edit) return lengthOfEdit(hwnd);
  using element = reading.store.require(key);
  using pattern = patternOf(element, 'Text');
  const dots = unless(['unsupported', 'denied'], () =>
    FrameworkId === 'Qt'
      ? reading.current(element, 'ValueValue')
      : pattern && textOf(pattern.find('get_DocumentRange')),
  );
  return typeof dots === 'string' && (dots || GIVES_DOTS.test(FrameworkId)) ? dots.length : undefined;
}

function textOf(given: Com<'IUIAutomationTextRange'> | undefined): string {
  using range = given;
  return range ? takeBstr(outValue((target) => range.call('GetText', MOST_CHARACTERS_ASKED, target))) : '';
}

/**
 * A closed WPF combo box has no items in the tree, and no value. An item that is an object goes by its type's name, and
 * has no text until the list has been open once.
 */
function addChoice(reading: Reading, node: UiaNode): void {
  using element = reading.store.require(node.key);
  using pattern = patternOf(element, 'Selection');
  mapElements(pattern?.find('GetCurrentSelection'), (item) => {
    const name = unless(['gone'], () => reading.current(item, 'Name'));
    if (typeof name !== 'string') return;
    if (!isXaml(node) || !(isTypeName(name) || isNameOfEach(reading, element, name))) {
      node.text ??= name;
      return;
    }
    const drawn = unless(['gone'], () => reading.fetch(item, `${node.key}/choice`, { whole: true }));
    node.text = (drawn && shownText(drawn)) || undefined;
    if (node.text === undefined) node.hasUnknownValue = true;
  });
}

/** A type without a namespace has one word for its name. It shows in that the first two items share it. */
function isNameOfEach(reading: Reading, list: UiaElement, name: string): boolean {
  using items = mayBeBareTypeName(name) ? patternOf(list, 'ItemContainer') : undefined;
  const hasName = (item: UiaElement | undefined): boolean =>
    item !== undefined && unless(['gone'], () => reading.current(item, 'Name')) === name;
  using first = items && itemAfter(items, undefined);
  using second = items && hasName(first) ? itemAfter(items, first) : undefined;
  return hasName(second);
}
