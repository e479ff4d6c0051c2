/**
 * Runs the Windows driver's tests on Linux, under Wine: `tsx tests/windows/run.ts [PART] [PLAYWRIGHT OPTIONS]`.
 * The parts are `bindings`, `stock` and `scaled` on Wine's own UI Automation, and `mock`, `conformance` and `tools`
 * on the mock; `core` is a few minutes' choice of those. docs/windows.md says what each proves. `bench` is the benchmark's.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { countersEnvironment, openMockPrefix, readCounters } from '../../fixtures/uia-mock/mock.js';
import {
  buildFixture,
  openPrefix,
  type Prefix,
  run,
  runOnScreen,
  setUpWine,
  toWindowsPath,
  type Wine,
} from '../../scripts/wine/index.js';

const CONFIG = fileURLToPath(new URL('playwright.config.ts', import.meta.url));
const PLAYWRIGHT = fileURLToPath(new URL('../../node_modules/@playwright/test/cli.js', import.meta.url));

const [first = '', ...rest] = process.argv.slice(2);
const PARTS = {
  bindings,
  stock,
  scaled,
  mock: (wine: Wine) => onMock(wine, 'mock'),
  conformance: (wine: Wine) => onMock(wine, 'conformance'),
  tools: (wine: Wine) => onMock(wine, 'tools'),
  bench: (wine: Wine) => onMock(wine, 'bench'),
};
type Part = keyof typeof PARTS;
/** These run side by side, each on a screen of its own, and take about as long as each other. */
const LANES: Part[][] = [
  ['bindings', 'conformance', 'scaled'],
  ['stock', 'mock'],
];
/** What `npm test` has time for. */
const CORE_LANES: Part[][] = [['bindings', 'conformance'], ['mock']];
const isCore = first === 'core';
const chosen = isCore ? CORE_LANES : Object.hasOwn(PARTS, first) ? [[first as Part]] : undefined;
const options = chosen ? rest : process.argv.slice(2);

async function bindings(): Promise<boolean> {
  const args = [PLAYWRIGHT, 'test', '--config', CONFIG, '--project=bindings', ...options];
  return (await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit'))[0] === 0;
}

async function environment(wine: Wine, part: string): Promise<Record<string, string>> {
  return {
    PANEPROOF_WINDOWS_PART: part,
    PANEPROOF_WIN32_FORM: toWindowsPath(await buildFixture(wine, 'win32')),
  };
}

async function playwright(wine: Wine, prefix: Prefix, projects: string[], env: NodeJS.ProcessEnv): Promise<boolean> {
  const args = [
    toWindowsPath(PLAYWRIGHT),
    'test',
    '--config',
    toWindowsPath(CONFIG),
    ...projects.map((name) => `--project=${name}`),
    ...(isCore ? [projects.includes('conformance') ? '--grep=@core' : '--grep-invert=@long'] : []),
    ...options,
  ];
  return (await runOnScreen(prefix, [wine.nodeExe, ...args], { env })) === 0;
}

async function stock(wine: Wine): Promise<boolean> {
  const env = {
    ...(await environment(wine, 'stock')),
    PANEPROOF_UIA_PROVIDER: toWindowsPath(await buildFixture(wine, 'uia-provider')),
    PANEPROOF_EXPLORER: toWindowsPath(await buildFixture(wine, 'explorer')),
    PANEPROOF_LISTENER: toWindowsPath(await buildFixture(wine, 'listener')),
  };
  return playwright(wine, await openPrefix(wine, `stock-${process.pid}`), ['stock', 'examples'], env);
}

/** The display is at 150%. Wine reads that when a prefix starts. */
async function scaled(wine: Wine): Promise<boolean> {
  const variables = await environment(wine, 'scaled');
  const prefix = await openPrefix(wine, `scaled-${process.pid}`);
  const { command, args, env } = prefix.program('reg', [
    'add',
    'HKCU\\Control Panel\\Desktop',
    '/v',
    'LogPixels',
    '/t',
    'REG_DWORD',
    '/d',
    '144',
    '/f',
  ]);
  await run(command, args, { env });
  await prefix.stop();
  return playwright(wine, prefix, ['scaled'], variables);
}

async function onMock(wine: Wine, part: string): Promise<boolean> {
  const folder = await mkdtemp(path.join(tmpdir(), 'paneproof-mock-'));
  try {
    const env = { ...(await environment(wine, part)), ...countersEnvironment(folder) };
    const passed = await playwright(wine, await openMockPrefix(wine, `${part}-${process.pid}`), [part], env);
    const { calls, liveObjects, liveStrings, liveArrays, usesAfterRelease } = await readCounters(folder);
    const faults = { liveObjects, liveStrings, liveArrays, usesAfterRelease };
    console.log(`In ${part}, the mock took ${calls} calls, and counts at the end: ${JSON.stringify(faults)}`);
    return passed && Object.values(faults).every((count) => count === 0);
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function main(): Promise<boolean> {
  if (process.platform === 'win32') {
    console.log('The tests under Wine are for Linux. Here the conformance suite has run on Windows itself.');
    return true;
  }
  const setup = await setUpWine();
  if (!setup.available) {
    const line = '!'.repeat(80);
    console.error(`${line}\nSKIPPED: ALL TESTS OF THE WINDOWS DRIVER.\n${setup.reason}\n${line}`);
    return !process.env.CI;
  }
  const failed: string[] = [];
  const runLane = async (lane: Part[]): Promise<void> => {
    for (const part of lane) if (!(await PARTS[part](setup.wine))) failed.push(part);
  };
  await Promise.all((chosen ?? LANES).map(runLane));
  if (failed.length > 0) console.error(`The Windows driver's tests failed in: ${failed.join(', ')}`);
  return failed.length === 0;
}

process.exitCode = (await main()) ? 0 : 1;
