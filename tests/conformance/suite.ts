/** What the conformance tests share. They run over every form in `../fixtures.ts`, and name no toolkit. */
import { stripVTControlCharacters } from 'node:util';
import { type App, type InputMode, PaneproofError } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { type Form, forms, type Limit } from '../fixtures.ts';

export { expect, test };

/** `npm test` runs every test on the first form, and on the others those that have this tag. */
export const CORE = { tag: '@core' };
export const coreUnder = (input: InputMode) => (input === 'physical' ? CORE : {});
export const tagOf = (form: Form) => ({ tag: form === forms[0] || process.platform === 'win32' ? [] : ['@toolkits'] });

export function eachForm(define: (form: Form) => void) {
  for (const form of forms) {
    test.describe(form.name, tagOf(form), () => {
      test.use({ appOptions: form.launch() });
      define(form);
    });
  }
}

export const REAL_AND_SEMANTIC = ['physical', 'semantic'] as const;
export const ALL_INPUTS = ['auto', ...REAL_AND_SEMANTIC] as const;
/** Scales a timeout within which a call must first get some work done, which takes longer under Wine. */
export const PACE = process.platform === 'win32' ? 3 : 1;
/** For a call that is meant to time out. */
export const BRIEFLY = { timeout: 1000 };

/** The fixture's own account of what it received: `click Submit`, `change Name "Ada"`. */
export function account(app: App, about?: string): string[] {
  const lines = app.output().stdout.split(/\r?\n/).slice(0, -1);
  // On a desktop that tests share, the pointer may be resting on the pad when the form opens.
  return lines
    .map((line) => JSON.parse(line))
    .filter(({ event, target }) => (about === undefined ? event !== 'enter' : target === about))
    .map(({ event, target, value }) =>
      [event, target, ...(value === undefined ? [] : [JSON.stringify(value)])].join(' '),
    );
}

export function expectAccount(app: App, about?: string) {
  return expect.poll(() => account(app, about), { intervals: [20, 50, 100] });
}

/** Waits until the newest line about a control is this one. */
export function expectLatest(app: App, about: string) {
  return expect.poll(() => account(app, about).at(-1), { intervals: [20, 50, 100] });
}

/** The whole account, once a click on Reset has shown that nothing more is on its way. */
export async function finalAccount(app: App, about?: string): Promise<string[]> {
  const before = account(app, 'Reset').length;
  await app.locator('button:Reset').click();
  await expectAccount(app, 'Reset').toHaveLength(before + 1);
  return account(app, about).filter((line) => line !== 'click Reset');
}

export async function failureOf(call: Promise<unknown>): Promise<PaneproofError> {
  const error = await call.then(
    () => new Error('The call was meant to fail.'),
    (thrown) => thrown,
  );
  if (error instanceof PaneproofError) return error;
  throw error;
}

/** The role that the form's radio buttons have. */
export const radioOf = (form: Form) => (form.limits.includes('radio buttons') ? 'checkbox' : 'radio');

/** What the field Name gives as its description. */
export const descriptionOf = (form: Form) =>
  form.limits.includes('placeholder descriptions') ? 'Your name' : 'Who orders';

/** How a message names the form's modal dialog. */
export const confirmationOf = (form: Form) =>
  form.limits.includes('modality') ? 'dialog "Confirm order", which may be modal' : 'the modal dialog "Confirm order"';

/** Makes the call. Where the form has this limit, it must be refused with nothing sent, and is made again with real input. */
export async function despite<T>(
  form: Form,
  limit: Limit,
  input: InputMode,
  call: (options: { input: InputMode }) => Promise<T>,
): Promise<T> {
  if (input !== 'semantic' || !form.limits.includes(limit)) return call({ input });
  expect(await failureOf(call({ input }))).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
  return call({ input: 'auto' });
}

export const lacksText = ({ limits }: Form) => limits.includes('all text') || limits.includes('unlisted text');

/** Makes an assertion that rests on all of a page's text. Where the form has not got that, it must be refused. */
export async function withAllText(form: Form, assertion: (options: { timeout?: number }) => Promise<unknown>) {
  if (!lacksText(form)) await assertion({});
  else expect(await failureOf(assertion({ timeout: 2000 }))).toMatchObject({ code: 'NOT_SUPPORTED' });
}

/** Waits for the call. Where the form has this limit, it must be refused as something that the toolkit does not tell. */
export async function unlessUnknown(form: Form, limit: Limit, call: Promise<unknown>): Promise<void> {
  if (!form.limits.includes(limit)) await call;
  else await expect(call).rejects.toThrow(/does not tell accessibility|does not say how many|only some of its items/);
}

/** The message of a failed assertion, without colours. */
export async function messageOf(assertion: Promise<unknown>): Promise<string> {
  const error = await assertion.then(
    () => undefined,
    (thrown) => thrown,
  );
  if (!error) throw new Error('The assertion was meant to fail.');
  return stripVTControlCharacters(error.message);
}
