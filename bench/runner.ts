import { equal } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Figure, percentile } from './measure.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const ROUNDS = 15;

const RUNNERS = {
  own: { entry: 'paneproof/test', cli: 'dist/cli/main.js', config: 'paneproof.config.ts', settings: '{}' },
  playwright: {
    entry: 'paneproof/playwright',
    cli: 'node_modules/@playwright/test/cli.js',
    config: 'playwright.config.ts',
    // Playwright would compile our linked build, as it would not an installed one.
    settings: "{ build: { external: ['**/dist/**'] } }",
  },
};
type Runner = (typeof RUNNERS)[keyof typeof RUNNERS];

/** The clock stops with the desktop open, where the app's own start would begin. */
const TEST = "test('first', ({ desktop }) => console.log('reached at ' + Date.now()));";

async function makeProject(folder: string, { entry, config, settings }: Runner): Promise<string> {
  await mkdir(path.join(folder, 'node_modules'), { recursive: true });
  await symlink(ROOT, path.join(folder, 'node_modules', 'paneproof'), 'junction');
  const files = {
    'package.json': '{ "type": "module" }',
    [config]: `import { defineConfig } from '${entry}';\nexport default defineConfig(${settings});`,
    'first.spec.ts': `import { test } from '${entry}';\n${TEST}`,
  };
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
  return folder;
}

async function timeToFirstTest(cwd: string, { cli }: Runner): Promise<number> {
  const start = Date.now();
  const child = spawn(process.execPath, [path.join(ROOT, cli), 'test', '--reporter=list'], { cwd });
  const [output, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  equal(status, 0, output.join(''));
  return Number(/reached at (\d+)/.exec(output.join(''))?.[1]) - start;
}

export async function* runnerFigures(): AsyncGenerator<Figure> {
  const folder = await mkdtemp(path.join(tmpdir(), 'bench-runner-'));
  try {
    const samples = { own: [] as number[], playwright: [] as number[] };
    const names = ['own', 'playwright'] as const;
    for (const name of names) await makeProject(path.join(folder, name), RUNNERS[name]);
    // They take turns, so that a busy moment hits both. The first round fills their compilers' caches.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const name of names) {
        const taken = await timeToFirstTest(path.join(folder, name), RUNNERS[name]);
        if (round > 0) samples[name].push(taken);
      }
    }
    const work = 'from the command to the first test, with its desktop open';
    yield { work: `\`playwright test\`: ${work}`, samples: samples.playwright };
    yield {
      work: `\`paneproof test\`: ${work}`,
      samples: samples.own,
      limit: Math.min(1000, percentile(samples.playwright, 0.5)),
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
