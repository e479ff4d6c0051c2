/**
 * Wine 10, node.exe and a C cross compiler, for running the Windows driver's tests on Debian 12 or Ubuntu.
 *
 *     const setup = await setUpWine();
 *     if (!setup.available) throw new Error(setup.reason);
 *     const prefix = await openPrefix(setup.wine, 'stock');
 *     const { command, args, env } = prefix.node(['script.js'], { display: ':99' }); // or prefix.program(exe, …)
 *     spawn(command, args, { env });
 *     await prefix.stop();
 *
 * `buildFixture(wine, 'win32')` cross-compiles a fixture, and resolves to the path for `prefix.program`.
 *
 * `tsx scripts/wine/setup.ts` does the first step from a shell. The first run installs missing system packages (through
 * sudo unless root) and unpacks the rest into `$XDG_CACHE_HOME/paneproof`, or `~/.cache/paneproof`; later runs only
 * look. Wine comes from Debian 13 on the Debian mirror that apt already uses. A machine without one, such as Ubuntu,
 * names one in `PANEPROOF_DEBIAN_MIRROR`.
 */
import { join } from 'node:path';
import { CACHE_ROOT, ensureBuilt } from './cache.js';
import { COMPILER, IMPORT_TOOL, installHostPackages, RESOURCE_COMPILER } from './host-packages.js';
import { lockedKoffiVersion, NODE_MAJOR, unpackKoffi, unpackNode } from './node-binaries.js';
import { bootTemplate } from './prefix.js';
import { unpackWine, winePaths } from './unpack-wine.js';
import type { Report, Wine } from './wine.js';

export { buildFixture, type FixtureName } from './build-fixture.js';
export { CACHE_ROOT, ensureBuilt } from './cache.js';
export { runOnScreen } from './on-screen.js';
export {
  deriveTemplate,
  type Invocation,
  openPrefix,
  type Prefix,
  type RunOptions,
  toWindowsPath,
  windowsPathWith,
} from './prefix.js';
export { run } from './run.js';
export type { Wine } from './wine.js';

/** Raise this when a step would leave different files, so that old caches are not trusted. */
const RECIPE_VERSION = 1;

/** Wine, or a sentence that begins "Wine cannot be had, because". */
export type WineSetup = { available: true; wine: Wine } | { available: false; reason: string };

/** Sets up whatever is missing, and says so through `report`. Any number of processes may call it at once. */
export async function setUpWine(report: Report = (line) => console.error(line)): Promise<WineSetup> {
  try {
    return { available: true, wine: await install(report) };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return { available: false, reason: `Wine cannot be had, because ${cause}` };
  }
}

async function install(report: Report): Promise<Wine> {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new Error(`it needs Linux on x64, and this is ${process.platform} on ${process.arch}.`);
  }
  await installHostPackages(report);

  const home = join(CACHE_ROOT, `wine-${RECIPE_VERSION}`);
  const root = await ensureBuilt(join(home, 'root'), (folder) => unpackWine(folder, report));
  const node = await ensureBuilt(join(home, `node-${NODE_MAJOR}`), (folder) => unpackNode(folder, report));
  const version = await lockedKoffiVersion();
  const koffi = await ensureBuilt(join(home, `koffi-${version}`), (folder) => unpackKoffi(folder, version, report));
  const wine: Wine = {
    ...winePaths(root),
    home,
    template: join(home, 'template'),
    nodeExe: join(node, 'bin', 'node.exe'),
    nodeModules: join(koffi, 'node_modules'),
    compiler: COMPILER,
    resourceCompiler: RESOURCE_COMPILER,
    importTool: IMPORT_TOOL,
  };
  await ensureBuilt(wine.template, () => bootTemplate(wine, report));
  return wine;
}
