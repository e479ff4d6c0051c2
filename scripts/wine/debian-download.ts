import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from './run.js';

/** Debian 13. Debian 12's Wine 8 has no CUIAutomation class, and its mingw headers no client interfaces. */
const SUITE = 'trixie';
const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';
const MIRROR_VARIABLE = 'PANEPROOF_DEBIAN_MIRROR';

/** Downloads Debian 13 packages into `folder`, with signatures verified, leaving the machine's apt state alone. */
export async function downloadPackages(names: readonly string[], folder: string): Promise<string[]> {
  await mkdir(join(folder, 'lists', 'partial'), { recursive: true });
  await mkdir(join(folder, 'empty'));
  await writeFile(join(folder, 'status'), '');
  const source = `deb [arch=amd64 signed-by=${KEYRING}] ${await debianMirror()} ${SUITE} main\n`;
  await writeFile(join(folder, 'sources.list'), source);

  const options = Object.entries({
    'Dir::Etc::sourcelist': join(folder, 'sources.list'),
    'Dir::Etc::sourceparts': join(folder, 'empty'),
    'Dir::State::lists': join(folder, 'lists'),
    'Dir::State::status': join(folder, 'status'),
    'Dir::Cache': folder,
    'Acquire::Languages': 'none',
    'Acquire::AllowInsecureRepositories': 'false',
    'APT::Get::AllowUnauthenticated': 'false',
  }).flatMap(([name, value]) => ['-o', `${name}=${value}`]);
  await run('apt-get', [...options, '--error-on=any', 'update']);
  await run('apt-get', [...options, 'download', ...names], { cwd: folder });
  return (await readdir(folder)).filter((name) => name.endsWith('.deb')).map((name) => join(folder, name));
}

async function debianMirror(): Promise<string> {
  const chosen = process.env[MIRROR_VARIABLE];
  if (chosen) return chosen;
  // Without release information this also works before the machine's first `apt-get update`.
  const format = '$(REPO_URI) $(RELEASE) $(COMPONENT)';
  const targets = await run('apt-get', ['indextargets', '--no-release-info', '--format', format]);
  const mirrors = [...targets.matchAll(/^(\S+) (?:bookworm|trixie|stable|oldstable) main$/gm)].map((match) => match[1]);
  // Third parties name their suites after Debian's too.
  const mirror = mirrors.find((uri) => /\/debian(\/|\.list\/?)?$/.test(uri ?? '')) ?? mirrors[0];
  if (!mirror)
    throw new Error(`it comes from Debian 13, and apt has no Debian mirror. Name one in ${MIRROR_VARIABLE}.`);
  return mirror;
}
