import { contentMatchers } from './matchers/content.js';
import { stateMatchers } from './matchers/states.js';

export * from './life-cycle.js';

/** The retrying matchers, in the form that `expect.extend` takes. */
export const matchers = { ...stateMatchers, ...contentMatchers };
