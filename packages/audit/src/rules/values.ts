/** Whether selections and ranges make sense. */
import { type Element, hasState } from '@paneproof/model';
import { isIndicator } from '../kinds.js';
import { contentOf } from '../tree.js';
import type { TreeRule } from './rule.js';

/** A value that went through a 32-bit float may be off by this share of the range. */
const ROUNDING = 1e-6;

function choicesOf(group: Element): Element[] {
  return contentOf(group).filter(({ role }) => role === (group.role === 'tablist' ? 'tab' : 'radio'));
}

function chosenIn(group: Element): Element[] {
  return choicesOf(group).filter((choice) => hasState(choice, group.role === 'tablist' ? 'selected' : 'checked'));
}

export const valueRules: TreeRule[] = [
  {
    id: 'selection-missing',
    severity: 'moderate',
    wcag: '4.1.2',
    summary: 'A tab list must say which tab is current.',
    fix: 'Mark the current tab as selected.',
    applies: (element) => element.role === 'tablist' && !element.truncated && choicesOf(element).length > 0,
    check: (list) => (chosenIn(list).length > 0 ? undefined : 'None of its tabs is selected.'),
  },
  {
    id: 'selection-multiple',
    severity: 'moderate',
    wcag: '4.1.2',
    summary: 'A tab list or radio group must have at most one choice.',
    fix: 'Take the mark off the old choice when a new one is made.',
    applies: ({ role }) => role === 'tablist' || role === 'radiogroup',
    check(group) {
      const { length } = chosenIn(group);
      return length > 1 ? `${length} of its choices are marked at once.` : undefined;
    },
  },
  {
    id: 'range-missing',
    severity: 'serious',
    wcag: '4.1.2',
    summary: 'A slider or meter must give its value.',
    fix: 'Expose its value, minimum and maximum.',
    applies: ({ role }) => role === 'slider' || role === 'meter',
    check: ({ range, value, role }) => (range || value ? undefined : `The ${role} gives no value.`),
  },
  {
    id: 'range-invalid',
    severity: 'moderate',
    wcag: '4.1.2',
    summary: 'A value must lie between its minimum and maximum.',
    fix: 'Expose the true minimum and maximum, and keep the value between them.',
    applies: (element) => isIndicator(element) || element.role === 'slider' || element.role === 'spinbutton',
    check({ range }) {
      if (!range) return undefined;
      const { min, max, now } = range;
      if (min > max) return `Its minimum, ${min}, is above its maximum, ${max}.`;
      const slack = (max - min) * ROUNDING;
      // Without a span, the limits are not known, as in a progress bar that only shows activity.
      if (min === max || (now >= min - slack && now <= max + slack)) return undefined;
      return `Its value, ${now}, is outside its range of ${min} to ${max}.`;
    },
  },
];
