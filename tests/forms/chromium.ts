import { type Form, python } from './form.ts';

export const chromium: Form = {
  name: 'Chromium',
  launch: python('chromium/form.py'),
  limits: [],
};
