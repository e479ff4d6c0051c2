import { openDesktop } from 'paneproof';
import { playRound } from '../tests/cases/round.mjs';
import { gtk3 } from '../tests/fixtures.ts';
import { type Figure, time } from './measure.ts';

const ROUNDS = 2000;
const COMPARED = 100;

export async function* enduranceFigures(): AsyncGenerator<Figure> {
  await using desktop = await openDesktop();
  const app = await desktop.launch(gtk3.launch());
  let round = 0;
  // Rounds take turns with the two kinds of input, so each sample is a pair.
  const pairs = await time(ROUNDS / 2, async () => {
    await playRound(app, ++round);
    await playRound(app, ++round);
  });
  const samples = pairs.map((pair) => pair / 2);
  const work = `a fill, a click, a wait and a miss, ${ROUNDS} times`;
  yield { work: `${work}: the first ${COMPARED}`, samples: samples.slice(0, COMPARED / 2) };
  yield { work: `${work}: the last ${COMPARED}`, samples: samples.slice(-COMPARED / 2) };
}
