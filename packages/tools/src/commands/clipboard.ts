import { z } from 'zod';
import { defineCommand } from '../command.js';
import { checkFields } from '../fields.js';

export const clipboard = defineCommand({
  name: 'clipboard',
  summary: "read, write or clear the clipboard's text",
  description: 'The text is in the answer to read, and in no trace or other output.',
  fields: {
    action: z.enum(['read', 'write', 'clear']).describe('what to do'),
    value: z.string().optional().describe('the text to write'),
  },
  positionals: ['action', 'value'],
  check: (input) =>
    checkFields(input.action, input, { needs: input.action === 'write' ? ['value'] : [], among: ['value'] }),
  async run({ action, value = '' }, { desktop, checkpoints }) {
    if (action === 'read') {
      const text = await desktop.clipboard.read();
      return { data: { text }, text };
    }
    return checkpoints.under(undefined, async () => {
      await (action === 'write' ? desktop.clipboard.write(value) : desktop.clipboard.clear());
      const length = [...value].length;
      return {
        data: { length },
        text: length > 0 ? `The clipboard holds ${length} characters.` : 'The clipboard is empty.',
      };
    });
  },
});
