import { equal } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type LaunchOptions, openDesktop } from 'paneproof';
import { type Figure, percentile, time } from './measure.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const TESTS = 20;
const ROUNDS = 5;
const SPEED_UP = 3;

const fixture = (file: string): LaunchOptions => ({
  command: '/usr/bin/python3',
  args: [path.join(ROOT, 'fixtures', file)],
});

const GRID = { name: '200 widgets', launch: fixture('gtk3/grid.py'), field: 'textbox:Field 1' };
const SUITES = [
  { ...GRID, trace: 'off' },
  // A trace adds the same to a test either way, and so lessens the gain.
  { ...GRID, trace: 'retain-on-failure' },
  { name: 'gtk3-widget-factory', launch: { command: 'gtk3-widget-factory' }, field: 'textbox >> nth=2', trace: 'off' },
  { name: 'the GTK 3 order form', launch: fixture('gtk3/form.py'), field: 'textbox:Name', trace: 'off' },
];
type Suite = (typeof SUITES)[number];

/** Each test proves that it starts clean. The clock starts with the desktop open, before the first launch. */
const source = ({ launch, field, trace }: Suite, reuse: boolean): string => `
  import { expect, test } from 'paneproof/test';
  test.use({ appOptions: ${JSON.stringify({ ...launch, reuse })}, desktopTrace: '${trace}' });
  test.beforeAll(({ desktop }) => console.log('start ' + Date.now()));
  test.afterAll(() => console.log('end ' + Date.now()));
  for (let count = 0; count < ${TESTS}; count++) {
    test('test ' + count, async ({ app }) => {
      console.log('pid ' + app.pid);
      const field = app.locator('${field}');
      await expect(field).toHaveValue('');
      await field.fill('Ada');
      await expect(field).toHaveValue('Ada');
    });
  }`;

async function timeSuite(cwd: string, suite: Suite, reuse: boolean): Promise<number> {
  await writeFile(path.join(cwd, 'short.spec.ts'), source(suite, reuse));
  const child = spawn(process.execPath, [path.join(ROOT, 'dist/cli/main.js'), 'test', '--workers=1'], { cwd });
  const [out, errors, [status]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  const output = [...out, ...errors].join('');
  equal(status, 0, output);
  equal(new Set(output.match(/pid \d+/g)).size, reuse ? 1 : TESTS, output);
  return Number(/end (\d+)/.exec(output)?.[1]) - Number(/start (\d+)/.exec(output)?.[1]);
}

async function* reuseFigures(): AsyncGenerator<Figure> {
  const cwd = await mkdtemp(path.join(tmpdir(), 'bench-reuse-'));
  try {
    await mkdir(path.join(cwd, 'node_modules'));
    await symlink(ROOT, path.join(cwd, 'node_modules', 'paneproof'), 'junction');
    await writeFile(path.join(cwd, 'package.json'), '{ "type": "module" }');
    for (const suite of SUITES) {
      const [relaunched, reused]: [number[], number[]] = [[], []];
      // They take turns, so that a busy moment hits both.
      for (let round = 0; round < ROUNDS; round++) {
        relaunched.push(await timeSuite(cwd, suite, false));
        reused.push(await timeSuite(cwd, suite, true));
      }
      const work = `${TESTS} short tests of ${suite.name}, trace \`${suite.trace}\``;
      yield { work: `${work}, launched for each`, samples: relaunched };
      yield {
        work: `${work}, with \`reuse\``,
        samples: reused,
        limit: Math.round(percentile(relaunched, 0.5) / SPEED_UP),
      };
    }
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

async function* captureFigures(): AsyncGenerator<Figure> {
  await using desktop = await openDesktop();
  const app = await desktop.launch(GRID.launch);
  const field = app.locator(GRID.field);
  await field.fill('start');
  yield { work: '200 widgets: `captureState()`', limit: 150, samples: await time(30, () => app.captureState()) };

  const state = await app.captureState();
  await field.fill('changed');
  const samples = await time(
    10,
    () => app.restoreState(state),
    async (changes) => {
      equal(changes.length, 1);
      await field.fill('changed');
    },
  );
  yield { work: '200 widgets: `restoreState()` of one field', samples };
}

export async function* stateFigures(): AsyncGenerator<Figure> {
  yield* captureFigures();
  yield* reuseFigures();
}
