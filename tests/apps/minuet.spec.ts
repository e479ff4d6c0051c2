import type { App } from 'paneproof';
import { expect, test } from 'paneproof/playwright';

test.use({ appOptions: { command: 'minuet' } });

async function openSeconds(app: App) {
  for (const name of ['Intervals', 'Ascending Melodic Intervals', 'Seconds']) {
    await app.getByText(name, { exact: true }).click();
  }
}

test('goes into a category and back', async ({ app }) => {
  await app.getByText('Rhythm', { exact: true }).click();
  await expect(app.getByText('Easy')).toBeVisible();
  await expect(app.getByText('Medium')).toBeVisible();
  await app.getByText('Rhythm', { exact: true }).click();
  await app.getByText('Intervals', { exact: true }).click();
  await expect(app.getByText('Harmonic Intervals')).toBeVisible();
});

test('offers the answers of the chosen exercise', async ({ app }) => {
  await openSeconds(app);
  await expect(app.getByOcrText('Hear the interval')).toBeVisible();
  await expect(app.getByOcrText('Minor Second')).toBeVisible();
  await expect(app.getByOcrText('Major Second')).toBeVisible();
});

test('judges an answer', async ({ app }) => {
  await openSeconds(app);
  await app.getByRole('button', { name: 'New Question' }).click();
  await app.getByOcrText('Minor Second').click();
  await expect(app.getByOcrText(/you answered correctly|not this time/)).toBeVisible();
  await expect(app.getByRole('button', { name: 'New Question' })).toBeVisible();
});

test('shows the answer on giving up', async ({ app }) => {
  await openSeconds(app);
  await app.getByRole('button', { name: 'New Question' }).click();
  await expect(app.getByRole('button', { name: 'Play Question' })).toBeVisible();
  await app.getByRole('button', { name: 'Give Up' }).click();
  await expect(app.getByOcrText('Here is the answer')).toBeVisible();
});

test('counts the questions of a test and stops it', async ({ app }) => {
  await openSeconds(app);
  await app.getByRole('button', { name: 'Start Test' }).click();
  await expect(app.getByOcrText('Question 1 out of 10')).toBeVisible();
  await app.getByRole('button', { name: 'Give Up' }).click();
  await expect(app.getByOcrText('Question 2 out of 10')).toBeVisible();
  await app.getByRole('button', { name: 'Stop Test' }).click();
  await expect(app.getByOcrText(/^Click .* to start/)).toBeVisible();
});
