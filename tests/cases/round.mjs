/**
 * One round of the loop that a long session repeats: both kinds of input, a wait, a read and a miss.
 * @param {import('paneproof').App} app
 * @param {number} round From 1.
 */
export async function playRound(app, round) {
  await app.locator('textbox:Name').fill(`round ${round}`);
  await app.locator('button:Submit').click({ input: round % 2 ? 'semantic' : 'physical' });
  await app.locator(`text:/^Submitted ${round}$/`).waitFor();
  if (await app.locator('button:Nothing').isVisible()) throw new Error('A button that is not there was found.');
}
