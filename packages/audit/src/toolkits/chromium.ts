import { isField } from '@paneproof/model';
import { standard, type Toolkit } from './toolkit.js';

export const chromium: Toolkit = {
  ...standard,
  exempt: {
    // Its fields take text only as keys.
    'action-missing': ({ role }) => isField(role),
  },
  remedies: {
    name: 'In HTML: text inside the element, alt, or aria-label.',
    label: 'In HTML: <label for>, or aria-labelledby.',
    role: 'In HTML: a native element, or the role attribute.',
    focus: 'In HTML: a native element, or tabindex="0".',
    order: 'In HTML: reorder the source, and use no tabindex above 0.',
  },
};
