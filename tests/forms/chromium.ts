import { type Form, fixture } from './form.ts';

export const chromium: Form = {
  name: 'Chromium',
  launch: (...args) => ({ command: process.execPath, args: [fixture('chromium/main.mjs'), ...args] }),
  limits: [
    'semantic text',
    'semantic expanding',
    'semantic file dialogs',
    'menu windows',
    'behind modal dialogs',
    'carets',
    'closed menus',
    'quick focus events',
  ],
};
