import { ok } from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { audit, type Element, openDesktop } from 'paneproof';
import { type Figure, time } from './measure.ts';

const CROWD = fileURLToPath(new URL('../fixtures/gtk3/crowd.py', import.meta.url));
const SIZES = [2000, 5000, 10_000, 20_000];
const TARGET = { widgets: 2000, limit: 1000 };
const ROUNDS = 7;

/** Every control becomes a finding, and has only its position for a selector. */
function withoutNames(element: Element): Element {
  const name = element.role === 'window' || element.role === 'text' ? element.name : '';
  return { ...element, name, children: element.children.map(withoutNames) };
}

export async function* auditFigures(): AsyncGenerator<Figure> {
  await using desktop = await openDesktop({ timeout: 0 });
  for (const widgets of SIZES) {
    const app = await desktop.launch({ command: '/usr/bin/python3', args: [CROWD, String(widgets)], timeout: 0 });
    const tree = await app.tree();
    await app.close();
    const limit = widgets === TARGET.widgets ? TARGET.limit : undefined;
    const size = `${widgets.toLocaleString('en')} widgets`;
    const faulty = withoutNames(tree);

    yield {
      work: `\`audit(tree)\`, ${size}`,
      limit,
      samples: await time(
        ROUNDS,
        () => audit(tree),
        ({ elements }) => ok(elements >= widgets),
      ),
    };
    yield {
      work: `\`audit(tree)\`, ${size}, no control named`,
      limit,
      samples: await time(
        ROUNDS,
        () => audit(faulty),
        ({ violations }) => ok(violations.length >= widgets / 2),
      ),
    };
  }
}
