/** What the tests of captured state share. They run over the forms that take `--stateful`. */
import type { App } from 'paneproof';
import { type Form, forms } from '../fixtures.ts';
import { expect, tagOf, test } from './suite.ts';

export function eachStatefulForm(define: (form: Form) => void) {
  for (const form of forms.filter(({ stateful }) => stateful)) {
    test.describe(form.name, tagOf(form), () => {
      test.use({ appOptions: form.launch('--stateful') });
      define(form);
    });
  }
}

/** The form's own newest account of all its values. */
export function valuesOf(app: App) {
  const lines = app.output().stdout.split(/\r?\n/).slice(0, -1);
  const line = lines.findLast((each) => each.startsWith('{"event":"values"'));
  return line && JSON.parse(line).value;
}

export function expectValues(app: App, message?: string) {
  return expect.poll(() => valuesOf(app), { message, intervals: [20, 50, 100] });
}

/** The values once the account has caught up, which a mark that is typed last and then seen there proves. */
export async function markedValues(app: App, mark: string) {
  await app.getByLabel('City').fill(mark);
  await expect.poll(() => JSON.stringify(valuesOf(app)), { intervals: [20, 50] }).toContain(JSON.stringify(mark));
  return valuesOf(app);
}
