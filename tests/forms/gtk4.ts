import { type Form, python } from './form.ts';

/** A Python with a recent GTK, such as conda-forge's, to run the form in place of the system's. */
const RECENT = process.env.PANEPROOF_RECENT_GTK4_PYTHON;
const launch = python('gtk4/form.py');

export const gtk4: Form = {
  name: 'GTK 4',
  launch: (...args) => ({ ...launch(...args), ...(RECENT && { command: RECENT }) }),
  limits: [
    'ids',
    'padding',
    ...(RECENT ? [] : (['radio buttons', 'released toggle buttons', 'shortcuts'] as const)),
    'carets',
    'closed menus',
    'semantic checking',
    'semantic combo boxes',
    'semantic menus',
    'semantic open dialog',
    'semantic focusing',
  ],
  stateful: true,
};
