import { type Form, fixture } from './form.ts';

export const chromium: Form = {
  name: 'Chromium',
  launch: (...args) => ({ command: process.execPath, args: [fixture('chromium/main.mjs'), ...args] }),
  limits: [],
};
