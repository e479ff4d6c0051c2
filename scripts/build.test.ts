import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** `objdump -p` shows that their x64 binaries import only DLLs that come with Windows. */
const SELF_CONTAINED = [
  '@esbuild/win32-x64',
  '@koromix/koffi-win32-x64',
  '@rolldown/binding-win32-x64-msvc',
  '@typescript/typescript-win32-x64',
  'lightningcss-win32-x64-msvc',
  'napi-windows-process-start-time',
];
/** Only lint and the benchmark load these. Biome needs VCRUNTIME140.dll. */
const NOT_IN_DEMO_OR_TEST = ['@biomejs/cli-win32-x64', '@crowecawcaw/xa11y-win32-x64-msvc'];

// A program that needs the Visual C++ runtime ends without a message on a clean Windows (vercel/turborepo#9614).
test('each package with a Windows binary has been checked for the DLLs that it needs', () => {
  const lock: { packages: Record<string, { os?: string[]; cpu?: string[] }> } = JSON.parse(
    readFileSync(new URL('../package-lock.json', import.meta.url), 'utf8'),
  );
  const names = Object.entries(lock.packages)
    .filter(([, { os, cpu = ['x64'] }]) => os?.includes('win32') && cpu.includes('x64'))
    .map(([folder]) => folder.replace(/.*node_modules\//, ''));
  expect(new Set(names)).toEqual(new Set([...SELF_CONTAINED, ...NOT_IN_DEMO_OR_TEST]));
});
