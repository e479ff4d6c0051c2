/** The parts of the Windows driver's tests. Each takes options for Playwright Test, and resolves to whether it passed. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { countersEnvironment, openMockPrefix, readCounters } from '../../fixtures/uia-mock/mock.js';
import { buildDotnetFixture, type DotnetFixtureName } from '../../scripts/wine/build-dotnet-fixture.js';
import { setUpDotnet } from '../../scripts/wine/dotnet.js';
import {
  buildFixture,
  openPrefix,
  type Prefix,
  run,
  runOnScreen,
  toWindowsPath,
  type Wine,
  windowsPathWith,
} from '../../scripts/wine/index.js';

const CONFIG = fileURLToPath(new URL('playwright.config.ts', import.meta.url));
const PLAYWRIGHT = fileURLToPath(new URL('../../node_modules/@playwright/test/cli.js', import.meta.url));
const NEWEST_DOTNET = { DOTNET_ROLL_FORWARD: 'LatestMajor' };

type Runner = (wine: Wine, options: string[]) => Promise<boolean>;
type Env = Record<string, string>;

export const PARTS = {
  bindings,
  stock,
  scaled,
  mock: onWin32Form('mock'),
  conformance: onWin32Form('conformance'),
  tools: onWin32Form('tools'),
  bench: onWin32Form('bench'),
  wpf: onDotnetForm('wpf', 'wpf'),
  'wpf-10': onDotnetForm('wpf-10', 'wpf', NEWEST_DOTNET),
  winforms: onDotnetForm('winforms', 'winforms'),
  'winforms-10': onDotnetForm('winforms-10', 'winforms', NEWEST_DOTNET),
  'winforms-legacy': onDotnetForm('winforms-legacy', 'winforms', { PANEPROOF_FORMS: 'winforms-legacy' }),
  powershell,
} satisfies Record<string, Runner>;

export type Part = keyof typeof PARTS;

async function bindings(_: Wine, options: string[]): Promise<boolean> {
  const args = [PLAYWRIGHT, 'test', '--config', CONFIG, '--project=bindings', ...options];
  return (await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit'))[0] === 0;
}

async function withWin32Form(wine: Wine, part: string): Promise<Env> {
  return {
    PANEPROOF_WINDOWS_PART: part,
    PANEPROOF_FORMS: 'win32',
    PANEPROOF_WIN32_FORM: toWindowsPath(await buildFixture(wine, 'win32')),
  };
}

async function playwright(wine: Wine, prefix: Prefix, projects: string[], options: string[], env: Env) {
  const args = ['test', '--config', toWindowsPath(CONFIG), ...projects.map((name) => `--project=${name}`), ...options];
  return (await runOnScreen(prefix, [wine.nodeExe, toWindowsPath(PLAYWRIGHT), ...args], { env })) === 0;
}

async function stock(wine: Wine, options: string[]): Promise<boolean> {
  const env = {
    ...(await withWin32Form(wine, 'stock')),
    PANEPROOF_UIA_PROVIDER: toWindowsPath(await buildFixture(wine, 'uia-provider')),
    PANEPROOF_EXPLORER: toWindowsPath(await buildFixture(wine, 'explorer')),
    PANEPROOF_LISTENER: toWindowsPath(await buildFixture(wine, 'listener')),
  };
  return playwright(wine, await openPrefix(wine, `stock-${process.pid}`), ['stock'], options, env);
}

/** The display is at 150%. Wine reads that when a prefix starts. */
async function scaled(wine: Wine, options: string[]): Promise<boolean> {
  const variables = await withWin32Form(wine, 'scaled');
  const prefix = await openPrefix(wine, `scaled-${process.pid}`);
  const value = ['/v', 'LogPixels', '/t', 'REG_DWORD', '/d', '144'];
  const { command, args, env } = prefix.program('reg', ['add', 'HKCU\\Control Panel\\Desktop', ...value, '/f']);
  await run(command, args, { env });
  await prefix.stop();
  return playwright(wine, prefix, ['scaled'], options, variables);
}

function onWin32Form(part: string): Runner {
  return async (wine, options) => onMock(wine, [part], options, await withWin32Form(wine, part));
}

function onDotnetForm(part: string, toolkit: DotnetFixtureName, env: Env = {}): Runner {
  return async (wine, options) => {
    const dotnet = await setUpDotnet();
    return onMock(wine, ['conformance', 'dotnet'], options, {
      ...windowsPathWith(dotnet.runtimes),
      PANEPROOF_WINDOWS_PART: part,
      PANEPROOF_FORMS: toolkit,
      [`PANEPROOF_${toolkit.toUpperCase()}_FORM`]: toWindowsPath(await buildDotnetFixture(dotnet, toolkit)),
      ...env,
    });
  };
}

/** What PowerShell shows: Out-GridView, and the windows of the demo and the self-test. */
async function powershell(wine: Wine, options: string[]): Promise<boolean> {
  const env = { ...windowsPathWith((await setUpDotnet()).powershell), PANEPROOF_WINDOWS_PART: 'powershell' };
  return onMock(wine, ['powershell', 'examples'], options, env);
}

async function onMock(wine: Wine, projects: string[], options: string[], env: Env): Promise<boolean> {
  const part = env.PANEPROOF_WINDOWS_PART;
  const folder = await mkdtemp(path.join(tmpdir(), 'paneproof-mock-'));
  try {
    const prefix = await openMockPrefix(wine, `${part}-${process.pid}`);
    const passed = await playwright(wine, prefix, projects, options, { ...env, ...countersEnvironment(folder) });
    const { calls, liveObjects, liveStrings, liveArrays, usesAfterRelease, leakedProviders } =
      await readCounters(folder);
    const faults = { liveObjects, liveStrings, liveArrays, usesAfterRelease, leakedProviders };
    console.log(`In ${part}, the mock took ${calls} calls, and counts at the end: ${JSON.stringify(faults)}`);
    return passed && Object.values(faults).every((count) => count === 0);
  } finally {
    await rm(folder, { recursive: true });
  }
}
