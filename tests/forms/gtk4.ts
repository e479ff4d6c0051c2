import { type Form, python } from './form.ts';

export const gtk4: Form = {
  name: 'GTK 4',
  launch: python('gtk4/form.py'),
  limits: [
    'ids',
    'radio buttons',
    'released toggle buttons',
    'shortcuts',
    'closed menus',
    'semantic checking',
    'semantic combo boxes',
    'semantic menus',
    'semantic open dialog',
    'semantic focusing',
  ],
};
