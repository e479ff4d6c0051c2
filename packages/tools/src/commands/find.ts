import { retryStep, Step } from '@paneproof/engine';
import { describeElement, invalid, parseSelector } from '@paneproof/model';
import { z } from 'zod';
import { defineCommand } from '../command.js';
import { appField } from '../fields.js';
import { checkTarget, withLocated } from '../locate.js';
import { printMatch, readMatches } from '../matches.js';

const USUAL_LIMIT = 50;

export const find = defineCommand({
  name: 'find',
  summary: 'list the elements that a selector matches now, each with a ref',
  description: 'It does not wait, and no match is no error.',
  fields: {
    selector: z.string().min(1).describe('such as button:Save, textbox, text=Total or "table >> cell=2,1"'),
    app: appField,
    within: z.string().min(1).optional().describe('look only inside this ref or selector'),
    limit: z.int().min(1).default(USUAL_LIMIT).describe('the most matches to list'),
  },
  positionals: ['selector'],
  readOnly: true,
  check({ selector, within }) {
    const parts = parseSelector(selector);
    checkTarget(within);
    if (parts.some(({ kind }) => kind === 'ocr'))
      throw invalid('text that is read from pixels has no ref. Give the selector itself to act, query or wait.');
  },
  run: ({ selector, app, within, limit, timeout }, context) =>
    withLocated(context, { target: within ?? selector, app }, async ({ running, target: scope }) => {
      const inner = within === undefined ? [] : parseSelector(selector);
      const target = { ...scope, selector: [...scope.selector, ...inner] };
      const spec = Step.read('locator.all', 'Find');
      const { matches, count, unread } = await retryStep(target, spec, { timeout }, (call) =>
        readMatches(call, { running, target, refs: context.refs, limit }),
      );
      const lines = count === 0 ? ['No match.'] : matches.map(printMatch);
      if (count > matches.length) lines.push(`# and ${count - matches.length} more, past the limit`);
      if (unread) lines.push(`# ${describeElement(unread)} was not read whole, and may hold more`);
      return { data: { matches, count, complete: !unread }, text: lines.join('\n') };
    }),
});
