/** Microsoft's builds of .NET and PowerShell for Windows, and a C# compiler for this machine, all from conda-forge. */
import { cp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { CACHE_ROOT, ensureBuilt } from './cache.js';
import { run } from './run.js';
import type { Report } from './wine.js';

/** The fixtures are compiled for the first, and also run on the last. */
export const DOTNET_VERSIONS = [8, 10] as const;
/** Raise this when a step would leave different files, so that old caches are not trusted. */
const RECIPE_VERSION = 1;

/** Absolute Linux paths. */
export interface Dotnet {
  /** The folder that holds everything below. */
  home: string;
  /** Holds `dotnet.exe`, and the desktop runtime of each version. */
  runtimes: string;
  /** Holds `pwsh.exe`. */
  powershell: string;
  /** Runs Roslyn on Linux. */
  compiler: { command: string; args: string[] };
}

/** Sets up whatever is missing, and says so through `report`. Any number of processes may call it at once. */
export async function setUpDotnet(report: Report = (line) => console.error(line)): Promise<Dotnet> {
  const home = join(CACHE_ROOT, `dotnet-${RECIPE_VERSION}`);
  const install = async (folder: string, platform: string, spec: string): Promise<string> => {
    report(`Installing ${spec} for ${platform} from conda-forge`);
    const prefix = join(folder, 'env');
    await micromamba(['create', '--yes', '--prefix', prefix, '--platform', platform, spec]);
    return prefix;
  };

  const runtimes = await ensureBuilt(join(home, 'runtimes'), async (folder) => {
    // conda allows one version in an environment, and .NET any number in one folder. The newest host runs them all.
    for (const version of DOTNET_VERSIONS) {
      const prefix = await install(folder, 'win-64', `dotnet-desktop=${version}`);
      await cp(join(prefix, 'dotnet'), folder, { recursive: true });
      await rm(prefix, { recursive: true });
    }
  });
  const powershell = await ensureBuilt(join(home, 'powershell'), async (folder) => {
    await install(folder, 'win-64', 'powershell=7');
  });
  const sdk = await ensureBuilt(join(home, 'sdk'), async (folder) => {
    await install(folder, 'linux-64', `dotnet-sdk=${DOTNET_VERSIONS[0]}`);
  });

  const sdkRoot = join(sdk, 'env/lib/dotnet');
  const [sdkVersion = ''] = await readdir(join(sdkRoot, 'sdk'));
  return {
    home,
    runtimes,
    powershell: join(powershell, 'env/powershell'),
    compiler: { command: join(sdkRoot, 'dotnet'), args: [join(sdkRoot, 'sdk', sdkVersion, 'Roslyn/bincore/csc.dll')] },
  };
}

async function micromamba(args: readonly string[]): Promise<void> {
  try {
    await run('micromamba', [...args, '--override-channels', '--channel', 'conda-forge']);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new Error('.NET for Windows is installed with micromamba, which is not on the PATH. Install it first.');
  }
}
