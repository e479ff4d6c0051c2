import { expect, test } from 'vitest';
import { Accessible } from '../atspi/accessible.js';
import { NATIVE_ROLES } from '../atspi/protocol.js';
import { addFacets } from './facets.js';

/** A field that answers this many calls, and has then been destroyed. */
function fieldThatAnswers(calls) {
  const answers = {
    GetRole: NATIVE_ROLES.indexOf('entry'),
    GetInterfaces: ['org.a11y.atspi.Text'],
    Get: 3,
    GetText: 'Ada',
  };
  const peer = {
    toolkit: { scrollers: new Set() },
    call: async ({ member }) => (calls-- > 0 ? [answers[member]] : undefined),
  };
  return new Accessible(peer, '/field', undefined, new AbortController().signal);
}

test('a field that is destroyed while it is read does not pass for an empty one', async () => {
  const valueAfter = async (calls) => {
    const element = { role: 'textbox', states: [] };
    await addFacets(element, fieldThatAnswers(calls), ['values']);
    return element.value;
  };

  for (const calls of [1, 2, 3]) await expect(valueAfter(calls)).rejects.toThrow('went away');
  expect(await valueAfter(4)).toBe('Ada');
});
