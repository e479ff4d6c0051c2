import { type Form, python } from './form.ts';

export const swing: Form = {
  name: 'Swing',
  launch: python('swing/form.py'),
  limits: [],
};
