import { ok } from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { type AuditResult, audit, type Element, openDesktop } from 'paneproof';
import type { Figure } from './measure.ts';

const CROWD = fileURLToPath(new URL('../fixtures/gtk3/crowd.py', import.meta.url));
const SIZES = [2000, 5000, 10_000, 20_000];
const TARGET = { widgets: 2000, limit: 1000 };
const ROUNDS = 7;
const MICROSECONDS = 1000;

/** Every control becomes a finding, and has only its position for a selector. */
function withoutNames(element: Element): Element {
  const name = element.role === 'window' || element.role === 'text' ? element.name : '';
  return { ...element, name, children: element.children.map(withoutNames) };
}

/** An audit of a tree waits for nothing, so its CPU time is what it takes, however busy the machine is. */
async function cpuTimes(tree: Element, isRight: (result: AuditResult) => boolean): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = process.cpuUsage();
    const result = await audit(tree);
    const { user, system } = process.cpuUsage(start);
    samples.push((user + system) / MICROSECONDS);
    ok(isRight(result));
  }
  return samples;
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
      work: `\`audit(tree)\`, ${size}, CPU time`,
      limit,
      samples: await cpuTimes(tree, ({ elements }) => elements >= widgets),
    };
    yield {
      work: `\`audit(tree)\`, ${size}, no control named, CPU time`,
      limit,
      samples: await cpuTimes(faulty, ({ violations }) => violations.length >= widgets / 2),
    };
  }
}
