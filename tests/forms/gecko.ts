import { type Form, fixture } from './form.ts';

export const gecko: Form = {
  name: 'Gecko',
  launch: (...args) => ({ command: process.execPath, args: [fixture('gecko/main.mjs'), ...args] }),
  limits: [
    'semantic text',
    'semantic combo boxes',
    'semantic expanding',
    'menu windows',
    'behind modal dialogs',
    'closed menus',
    'semantic spin buttons',
    'semantic sliders',
    'semantic open dialog',
    'drop answers',
    'quick focus events',
  ],
};
