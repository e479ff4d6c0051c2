import { equal } from 'node:assert/strict';
import { openDesktop } from 'paneproof';
import { type Figure, time } from './measure.ts';

/** Each is strict: it proves that there is no second match. */
const LOOKUPS = [
  { selector: 'radio:Page 2', how: 'by role and name' },
  { selector: 'tablist >> nth=1 >> tab:page 3', how: 'inside a container' },
  { selector: 'cell:Cimi', how: 'of a table cell' },
];

export async function* lookupFigures(): AsyncGenerator<Figure> {
  await using desktop = await openDesktop();
  const app = await desktop.launch({ command: 'gtk3-widget-factory' });

  for (const { selector, how } of LOOKUPS) {
    const locator = app.locator(selector);
    await locator.waitFor();
    const samples = await time(
      200,
      () => locator.isVisible(),
      (visible) => equal(visible, true),
    );
    yield { work: `gtk3-widget-factory: a lookup ${how}, \`${selector}\``, limit: 25, samples };
  }
  yield {
    work: 'gtk3-widget-factory: a lookup by text',
    samples: await time(
      30,
      () => app.getByText('Cimi').isVisible(),
      (visible) => equal(visible, true),
    ),
  };
  yield { work: 'gtk3-widget-factory: `app.tree()`, with every field', samples: await time(20, () => app.tree()) };

  const box = app.locator('checkbox[disabled=false]:checkbutton').first();
  yield {
    work: 'gtk3-widget-factory: a real `click()`, with all its checks',
    samples: await time(20, () => box.click()),
  };
}
