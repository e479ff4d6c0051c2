import { fixture } from '../forms/form.ts';

/** The app of fixtures/atspi, which serves a tree of the given shape. */
export const tangle = (...args: (string | number)[]) => ({
  command: process.execPath,
  args: [fixture('atspi/tangle.mjs'), ...args.map(String)],
});
