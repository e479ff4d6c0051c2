import { openDesktop } from 'paneproof';
import { type Figure, time } from './measure.ts';

export async function* desktopFigures(): AsyncGenerator<Figure> {
  yield {
    work: '`openDesktop()`: a private desktop is ready',
    limit: 500,
    samples: await time(
      20,
      () => openDesktop(),
      (desktop) => desktop.close(),
    ),
  };
}
