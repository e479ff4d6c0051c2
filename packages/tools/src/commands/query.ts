import type { Locator } from '@paneproof/engine';
import { type Element, type FieldGroup, STATES, type State } from '@paneproof/model';
import { z } from 'zod';
import { defineCommand } from '../command.js';
import { appField, targetField } from '../fields.js';
import { checkTarget, withLocated } from '../locate.js';

type Reader = (locator: Locator, options: { timeout?: number }) => Promise<unknown>;

const field =
  (name: keyof Element, ...include: FieldGroup[]): Reader =>
  async (locator, options) =>
    (await locator.tree({ ...options, include }))[name] ?? null;

const state =
  (name: State): Reader =>
  async (locator, options) =>
    (await locator.tree({ ...options, include: name === 'offscreen' ? ['bounds'] : [] })).states.includes(name);

const READERS: Record<string, Reader> = {
  text: (locator, options) => locator.textContent(options),
  value: (locator, options) => locator.inputValue(options),
  selected_text: (locator, options) => locator.selectedText(options),
  name: field('name'),
  role: field('role'),
  description: field('description', 'properties'),
  placeholder: field('placeholder', 'properties'),
  id: field('id', 'properties'),
  class_name: field('className', 'properties'),
  bounds: (locator, options) => locator.boundingBox(options),
  range: field('range', 'text'),
  actions: field('actions', 'actions'),
  states: field('states', 'bounds'),
  count: (locator) => locator.count(),
  row_count: (locator, options) => locator.rowCount(options),
  diagnosis: (locator, options) => locator.diagnose(options),
  ...Object.fromEntries(STATES.map((name) => [name, state(name)])),
  // These mean what the library's readers mean, which is more than one state.
  visible: (locator, options) => locator.isVisible(options),
  hidden: async (locator, options) => !(await locator.isVisible(options)),
  enabled: (locator, options) => locator.isEnabled(options),
  checked: (locator, options) => locator.isChecked(options),
  disabled: async (locator, options) => !(await locator.isEnabled(options)),
  editable: (locator, options) => locator.isEditable(options),
};

export const query = defineCommand({
  name: 'query',
  summary: 'read one property or state of an element',
  description:
    'It waits for the element, except for count, visible and hidden. The diagnosis says why an element cannot be used.',
  fields: {
    target: targetField,
    property: z.enum(Object.keys(READERS)).default('text').describe('what to read'),
    app: appField,
  },
  positionals: ['target', 'property'],
  readOnly: true,
  check: ({ target }) => checkTarget(target),
  run: ({ property, timeout, ...where }, context) =>
    withLocated(context, where, async ({ locator }) => {
      const value = await READERS[property]?.(locator, { timeout });
      const isText = typeof value === 'string' || property === 'diagnosis';
      return { data: { property, value }, text: isText ? String(value) : JSON.stringify(value) };
    }),
});
