/** Compiles the WinForms and WPF fixtures into the cache, each once for a given state of its sources. */
import { copyFile, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ensureBuilt } from './cache.js';
import { DOTNET_VERSIONS, type Dotnet } from './dotnet.js';
import { keyOfSources, listSources } from './fixture-sources.js';
import { run } from './run.js';

export type DotnetFixtureName = 'winforms' | 'wpf';

const [VERSION] = DOTNET_VERSIONS;
/** Where both have an assembly of one name, such as WindowsBase, the later is the real one. */
const FRAMEWORKS = ['Microsoft.NETCore.App', 'Microsoft.WindowsDesktop.App'];
/** Windows PowerShell compiles the same sources on Windows, and knows no later C#. */
const FLAGS = ['-nologo', '-noconfig', '-nostdlib', '-langversion:5', '-target:winexe', '-optimize', '-warnaserror'];
const RUNTIME_CONFIG = {
  runtimeOptions: {
    framework: { name: 'Microsoft.WindowsDesktop.App', version: `${VERSION}.0.0` },
    // A form lives for seconds, so compiling its hot code again in the background would only take a core.
    configProperties: { 'System.Runtime.TieredPGO': false, 'System.GC.Concurrent': false },
  },
};

/** Resolves to the Linux path of the assembly, which `dotnet` runs. */
export async function buildDotnetFixture(dotnet: Dotnet, name: DotnetFixtureName): Promise<string> {
  const files = await listSources(['dotnet/', `${name}/`], /\.(cs|xaml)$/);
  const folder = join(dotnet.home, 'fixtures', `${name}-${await keyOfSources(files, [FLAGS, RUNTIME_CONFIG])}`);
  const assembly = join(folder, 'form.dll');
  await ensureBuilt(folder, async () => {
    const references = (await frameworkAssemblies(dotnet)).map((file) => `-reference:${file}`);
    const code = files.filter((file) => file.endsWith('.cs'));
    const { command, args } = dotnet.compiler;
    // Without this the compiler needs ICU, which a fresh machine lacks.
    const env = { ...process.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1' };
    await run(command, [...args, ...FLAGS, `-out:${assembly}`, ...references, ...code], { env });
    for (const file of files.filter((each) => each.endsWith('.xaml')))
      await copyFile(file, join(folder, basename(file)));
    await writeFile(join(folder, 'form.runtimeconfig.json'), JSON.stringify(RUNTIME_CONFIG));
  });
  return assembly;
}

/** The reference packs are only on NuGet, so the fixtures are compiled against the runtime itself. */
async function frameworkAssemblies({ runtimes }: Dotnet): Promise<string[]> {
  const assemblies = new Map<string, string>();
  for (const framework of FRAMEWORKS) {
    const versions = join(runtimes, 'shared', framework);
    const folder = join(versions, (await readdir(versions)).find((name) => name.startsWith(`${VERSION}.`)) ?? '');
    const manifest = JSON.parse(await readFile(join(folder, `${framework}.deps.json`), 'utf8'));
    for (const { runtime } of Object.values<{ runtime: object }>(manifest.targets[manifest.runtimeTarget.name]))
      for (const file of Object.keys(runtime)) assemblies.set(file, join(folder, file));
  }
  return [...assemblies.values()];
}
