import { cutText, isField, type LiveElement, type Role, TEXT_LIMIT } from '@paneproof/model';
import { NO_SCROLL } from '../bindings/ids.js';
import { ariaProperty, type UiaNode } from './node.js';
import { headingLevelOf } from './roles.js';
import { scrolls } from './visibility.js';

const PERCENT = 100;
/** The most that is asked of a control. It is still past the limit when each CR LF has become one character. */
export const MOST_CHARACTERS_ASKED = 2 * (TEXT_LIMIT + 1);

/** Edit controls end their lines with CR LF, and rich ones with CR alone. */
const withUnixLines = (text: string | undefined): string | undefined => cutText(text?.replace(/\r\n?/g, '\n'));

/** What the element holds: the fields of the `text` facet. */
export function contentOf(node: UiaNode, role: Role): Pick<LiveElement, 'value' | 'text' | 'selectedText' | 'range'> {
  const { IsPassword, ValueValue, LegacyIAccessibleValue, RangeValueMinimum, RangeValueMaximum, RangeValueValue } =
    node.properties;
  if (IsPassword || node.hasUnknownValue) return {};
  const range =
    RangeValueValue === undefined
      ? undefined
      : { min: RangeValueMinimum ?? 0, max: RangeValueMaximum ?? RangeValueValue, now: RangeValueValue };
  const selectedText = withUnixLines(node.selectedText) || undefined;
  if (!isField(role)) return { text: withUnixLines(node.text), selectedText, range };
  // A slider's Value may be a percentage, or words.
  const number = range && (role === 'slider' || ValueValue === undefined) ? String(range.now) : undefined;
  const hasFailed = node.failed?.some((name) => name === 'ValueValue' || name === 'RangeValueValue');
  const value = number ?? ValueValue ?? node.text ?? (LegacyIAccessibleValue || (hasFailed ? undefined : ''));
  return { value: withUnixLines(value), selectedText, range };
}

/** How far the element is scrolled, if it scrolls. */
export function scrollOf(node: UiaNode): LiveElement['scroll'] {
  const fraction = (percent = NO_SCROLL): number => Math.min(1, Math.max(0, percent / PERCENT));
  const { ScrollHorizontalScrollPercent, ScrollVerticalScrollPercent } = node.properties;
  return scrolls(node)
    ? { x: fraction(ScrollHorizontalScrollPercent), y: fraction(ScrollVerticalScrollPercent) }
    : undefined;
}

/** What else is known of the element. An empty text is UI Automation's default, and says nothing. */
export function detailsOf(node: UiaNode, role: Role): Partial<LiveElement> {
  const { properties } = node;
  const { FullDescription, HelpText, LegacyIAccessibleDescription } = properties;
  return {
    description: FullDescription || LegacyIAccessibleDescription || HelpText || undefined,
    // There is no property for it: Microsoft's guidance is to give a field's placeholder as its help text.
    placeholder: (isField(role) && (ariaProperty(node, 'placeholder') || HelpText)) || undefined,
    // A hyperlink's value is its address.
    url: (role === 'link' && properties.ValueValue) || undefined,
    id: properties.AutomationId || undefined,
    roleDescription: properties.LocalizedControlType || undefined,
    className: properties.ClassName || undefined,
    framework: properties.FrameworkId || undefined,
    shortcut: properties.AcceleratorKey?.replace(/\bCtrl\b/i, 'Control') || undefined,
    accessKey: properties.AccessKey || undefined,
    level: headingLevelOf(node) ?? (properties.Level || Number(ariaProperty(node, 'level')) || undefined),
  };
}
