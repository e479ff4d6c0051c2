/** The success criteria of WCAG 2.2 that rules refer to. */
export const CRITERIA = {
  '1.1.1': 'Non-text Content',
  '1.3.1': 'Info and Relationships',
  '1.4.3': 'Contrast (Minimum)',
  '1.4.10': 'Reflow',
  '2.1.1': 'Keyboard',
  '2.1.2': 'No Keyboard Trap',
  '2.4.2': 'Page Titled',
  '2.4.3': 'Focus Order',
  '2.4.6': 'Headings and Labels',
  '2.4.7': 'Focus Visible',
  '2.4.11': 'Focus Not Obscured (Minimum)',
  '2.5.3': 'Label in Name',
  '2.5.8': 'Target Size (Minimum)',
  '4.1.2': 'Name, Role, Value',
} as const;

export type Criterion = keyof typeof CRITERIA;

/** The criterion's place in the standard. */
export function linkTo(criterion: Criterion): string {
  const anchor = CRITERIA[criterion].toLowerCase().replace(/[(),]/g, '').replaceAll(' ', '-');
  return `https://www.w3.org/TR/WCAG22/#${anchor}`;
}
