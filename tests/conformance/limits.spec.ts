/** The limits of docs/limits.md on what a test passes in. No toolkit has a part in them, so one form will do. */
import { TEXT_LIMIT } from '../../dist/model/index.js';
import { forms } from '../fixtures.ts';
import { expect, failureOf, finalAccount, test } from './suite.ts';

test.use({ appOptions: forms[0].launch() });

/** It backtracks for hours even on a short name. */
const RUNAWAY = /^(((((((((((.*)*)*)*)*)*)*)*)*)*)*)*!$/;
const LONG = 'a'.repeat(40);

test('a regular expression that backtracks without end is stopped, wherever it was given', async ({ app, desktop }) => {
  test.slow();
  const name = app.locator('textbox:Name');
  await name.fill(LONG);
  const soon = { timeout: 1000 };

  for (const runaway of [
    () => app.locator(`button:${RUNAWAY}`).click(soon),
    () => app.locator(`textbox[value=${RUNAWAY}]`).waitFor({ state: 'hidden', ...soon }),
    () => app.getByText(RUNAWAY).click(soon),
    () => app.locator('textbox').filter({ hasNotText: RUNAWAY }).first().click(soon),
    () =>
      app
        .locator('table:People')
        .locator('row', { has: app.getByText(RUNAWAY) })
        .click(soon),
    () => app.window(RUNAWAY).title(soon),
    () => desktop.attach({ title: RUNAWAY, ...soon }),
    () => expect(name).not.toHaveValue(RUNAWAY, soon),
    () => expect(name).not.toMatchAriaSnapshot(`- textbox: ${RUNAWAY}`, soon),
  ])
    await expect(runaway(), String(runaway)).rejects.toThrow(/matching was stopped after|timed out after 1 s/);

  expect(await failureOf(app.getByText(RUNAWAY).click({ timeout: 0 }))).toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('matching was stopped after 5 s'),
  });
  await expect(app.getByText(/^a{40}$/).first()).toBeVisible();
});

test('a text past the limit is refused before anything is sent', async ({ app, desktop }) => {
  const text = 'a'.repeat(TEXT_LIMIT + 1);
  const notes = app.locator('textbox:Notes');

  for (const call of [
    () => notes.fill(text),
    () => notes.pressSequentially(text),
    () => desktop.keyboard.type(text),
    () => desktop.clipboard.write(text),
  ])
    expect(await failureOf(call())).toMatchObject({ code: 'LIMIT_EXCEEDED', retry: 'safe' });

  expect(await finalAccount(app)).toEqual([]);
});

test('a selector that is built from locators has the limits of one that is written', async ({ app }) => {
  const submit = app.locator('button:Submit');
  const grown = (times: number, grow: (locator: typeof submit) => typeof submit) => () =>
    Array.from({ length: times }).reduce(grow, submit);

  await expect(grown(100, (inner) => submit.or(inner))()).toBeVisible();
  expect(grown(101, (inner) => submit.or(inner))).toThrow('may have 100 levels');
  expect(grown(64, (half) => half.or(half))).toThrow('may have 100000 characters');
  expect(() => app.getByText('a'.repeat(100_000))).toThrow('may have 100000 characters');
});
