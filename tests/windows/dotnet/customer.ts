/** What the tests of the Customer window share. Its account comes from its view model and handlers, never from a control. */
import type { App } from 'paneproof';
import { account, expect, test } from '../../conformance/suite.ts';
import { type Form, forms } from '../../fixtures.ts';

export function eachCustomerWindow(define: (form: Form) => void) {
  for (const form of forms) {
    test.describe(`${form.name} customer`, () => {
      test.use({ appOptions: form.launch('--customer'), desktopTrace: 'off' });
      define(form);
    });
  }
}

/** Clicks Save, and gives what the view model held then. */
export async function saved(app: App, options = {}) {
  const before = account(app, 'Customer').length;
  await app.locator('button:Save').click(options);
  await expect.poll(() => account(app, 'Customer')).toHaveLength(before + 1);
  return JSON.parse(account(app, 'Customer').at(-1).replace('save Customer ', ''));
}
