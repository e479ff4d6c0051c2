import { standard, type Toolkit } from './toolkit.js';

export const java: Toolkit = {
  ...standard,
  remedies: {
    name: 'In Swing: getAccessibleContext().setAccessibleName().',
    label: 'In Swing: label.setLabelFor(field).',
    role: 'In Swing: override getAccessibleRole() in its AccessibleContext.',
    focus: 'In Swing: setFocusable(true).',
    order: 'In Swing: setFocusTraversalPolicy().',
  },
  leavesEditorsByControlTab: true,
};
