// Fails on an import that runs against the layers in docs/architecture.md, and on a timer in a driver.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { DRIVER_TIMERS, FOLDERS, WORKSPACES } from './layers.mjs';
import { root } from './run.mjs';

/** These also run in a browser. */
const PURE = ['model', 'viewer'];
/** Libraries that do too. */
const PURE_LIBRARIES = ['debug', 'yaml', 'zod'];
/** Libraries that the viewer's bundles hold, so that users need not install them. */
const BUNDLED = ['preact', 'preact/hooks'];
/** Optional peers, and the one workspace that may use each. @type {Record<string, string>} */
const PEERS = { '@playwright/test': 'playwright' };
const IMPORT = /(?:\bfrom|\bimport|\bimport\(|\brequire\(|createRequire\([^)]*\)\()\s*'([^'\n]+)'/g;
const TIMER = /\b(setTimeout|setInterval|Atomics\.wait|Sleep)\b/;

const base = path.resolve(process.argv[2] ?? root);
const { dependencies = {} } = JSON.parse(readFileSync(path.join(base, 'package.json'), 'utf8'));

/**
 * The first folder on the way from a workspace's source to the file, or ".".
 * @param {string} workspace
 * @param {string} file
 */
function folderOf(workspace, file) {
  const source = path.join(base, 'packages', workspace, 'src');
  return path.relative(source, path.dirname(file)).split(path.sep)[0] || '.';
}

/**
 * What is wrong with one import, if anything.
 * @param {string} workspace
 * @param {string} file
 * @param {string} specifier
 */
function problemWith(workspace, file, specifier) {
  if (specifier.startsWith('.')) {
    if (specifier.endsWith('/package.json')) return undefined;
    const [from, to] = [folderOf(workspace, file), folderOf(workspace, path.resolve(path.dirname(file), specifier))];
    if (to === '..') return 'reaches out of its workspace';
    const isAllowed = from === '.' || from === to || FOLDERS[workspace]?.[from]?.includes(to);
    return isAllowed ? undefined : `is not allowed in the folder ${from}`;
  }
  if (specifier.startsWith('@paneproof/')) {
    return WORKSPACES[workspace]?.includes(specifier.slice('@paneproof/'.length))
      ? undefined
      : `is not allowed in ${workspace}`;
  }
  if (workspace === 'viewer' && BUNDLED.includes(specifier)) return undefined;
  if (PURE.includes(workspace) && !PURE_LIBRARIES.includes(specifier))
    return `is not allowed in ${workspace}, which must run in a browser`;
  const name = specifier
    .split('/')
    .slice(0, specifier.startsWith('@') ? 2 : 1)
    .join('/');
  return isBuiltin(specifier) || name in dependencies || PEERS[name] === workspace
    ? undefined
    : 'is no dependency of the published package';
}

const problems = readdirSync(path.join(base, 'packages')).flatMap((workspace) => {
  if (!WORKSPACES[workspace]) return [`packages/${workspace}: add it to the table in scripts/layers.mjs`];
  const source = path.join(base, 'packages', workspace, 'src');
  const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!\.test)\.tsx?$/.test(name),
  );
  return files.flatMap((name) => {
    const file = path.join(source, name);
    const code = readFileSync(file, 'utf8');
    const found = [...code.matchAll(IMPORT)].flatMap(([, specifier = '']) => {
      const problem = problemWith(workspace, file, specifier);
      return problem ? [`"${specifier}" ${problem}`] : [];
    });
    const module = `${workspace}/${name.replaceAll(path.sep, '/').replace(/\.ts$/, '')}`;
    if (workspace.startsWith('driver-') && TIMER.test(code) !== module in DRIVER_TIMERS)
      found.push(
        module in DRIVER_TIMERS
          ? 'has no timer any more: remove it from the list in scripts/layers.mjs'
          : 'a driver may not use a timer: report that the app is not ready, and let the engine wait',
      );
    return found.map((problem) => `${path.relative(base, file)}: ${problem}`);
  });
});

for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exit(1);
console.log('All imports follow the layers.');
