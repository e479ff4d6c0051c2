// Makes one package of the workspaces: packages/NAME/dist becomes dist/NAME, and imports between them become relative.
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { bundlePages } from './bundle.mjs';
import { root } from './run.mjs';

/** What Node loads of the viewer. The rest of it goes into the bundles. */
const VIEWER_MODULES = /^(index\.ts$|data[\\/])/;
/** The bridge for Java apps, which the app's own JDK compiles, and the self-test's windows. */
const SHIPPED_AS_SOURCE = /\.(java|sh|ps1)$/;

const dist = path.join(root, 'dist');
rmSync(dist, { recursive: true, force: true });

for (const name of readdirSync(path.join(root, 'packages'))) {
  const workspace = path.join(root, 'packages', name);
  // Going by the sources leaves out what an earlier build made of a file that is gone.
  for (const source of readdirSync(path.join(workspace, 'src'), { recursive: true, encoding: 'utf8' })) {
    if (SHIPPED_AS_SOURCE.test(source)) cpSync(path.join(workspace, 'src', source), path.join(dist, name, source));
    if (!source.endsWith('.ts') || /\.(test|d)\.ts$/.test(source)) continue;
    if (name === 'viewer' && !VIEWER_MODULES.test(source)) continue;
    for (const extension of ['.js', '.d.ts']) {
      const file = source.replace(/\.ts$/, extension);
      const target = path.join(dist, name, file);
      const up = path.relative(path.dirname(target), dist).replaceAll(path.sep, '/');
      const code = readFileSync(path.join(workspace, 'dist', file), 'utf8');
      mkdirSync(path.dirname(target), { recursive: true });
      writeFileSync(target, code.replace(/(['"])@paneproof\/([\w-]+)\1/g, `'${up}/$2/index.js'`));
    }
  }
}

bundlePages(path.join(dist, 'viewer', 'bundles'));

const bin = path.join(dist, 'cli', 'main.js');
if (existsSync(bin)) chmodSync(bin, 0o755);
