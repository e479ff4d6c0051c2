import type { Accessible } from '../atspi/accessible.js';

/** The caret ends up after the text, as if it had been typed. */
export async function setText(field: Accessible, text: string): Promise<boolean> {
  if (!(await field.implements('EditableText'))) return false;
  if (!(await field.command('EditableText', 'SetTextContents', 's', text.replace(/\r\n?/g, '\n')))) return false;
  const moveCaret = async (): Promise<void> => {
    await field.command('Text', 'SetCaretOffset', 'i', (await field.renew().textLength()) ?? 0);
  };
  // The text has been sent, so an app that ends on it must not make this look like a failure to send.
  await moveCaret().catch(() => field.signal.throwIfAborted());
  return true;
}
