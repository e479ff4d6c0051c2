import { type Form, fixture } from './form.ts';

export const webkit: Form = {
  name: 'WebKitGTK',
  launch: (...args) => ({ command: process.execPath, args: [fixture('webkit/main.mjs'), ...args] }),
  limits: [
    'semantic text',
    'semantic expanding',
    'menu windows',
    'behind modal dialogs',
    'closed menus',
    'semantic spin buttons',
    'semantic scrolling',
    'descriptions',
    'semantic open dialog',
    'all text',
    'quick focus events',
  ],
};
