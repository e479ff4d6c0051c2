/** What needs no registry. tests/windows/stock/store.spec.ts runs against a real one. */
import { expect, test } from 'vitest';
import { captureRegistry } from './capture.js';
import { checkRegistryState } from './check.js';
import { parseKey } from './named-keys.js';
import { prepareRegistryRestore } from './restore.js';

test('a key is named as the Windows tools print it, and only below HKCU', () => {
  for (const hive of ['HKCU', 'hkcu:', 'HKEY_CURRENT_USER', 'Computer\\HKEY_CURRENT_USER']) {
    expect(parseKey(`${hive}\\Software\\a/b\\`)).toEqual(['Software', 'a/b']);
  }
  for (const name of ['HKCU', 'HKCU\\', 'HKCU\\\\', 'HKCU\\a\\\\b', 'HKCU\\\0', 'HKLM\\Software', 'HKCUX\\a', 'a', 1]) {
    expect(() => parseKey(name)).toThrow('Name a key such as');
  }
});

test('without a registry, naming a key is not supported, and naming none is fine', async () => {
  const state = { roots: [{ path: 'HKCU\\App', key: null }] };
  await expect(captureRegistry(undefined, ['HKCU\\App'])).rejects.toMatchObject({ code: 'NOT_SUPPORTED' });
  await expect(prepareRegistryRestore(undefined, state, ['HKCU\\App'])).rejects.toMatchObject({
    code: 'NOT_SUPPORTED',
  });
  expect(await (await prepareRegistryRestore(undefined, state, [])).diff()).toEqual([]);
});

test('a damaged state is refused', () => {
  const key = (name: string) => ({ name, values: [], keys: [] });
  const value = { name: 'a', type: 1, data: '' };
  const keys = [
    ...[[key('')], [key('a\\b')], [key('a\0')], [key('a'), key('A')], {}].map((keys) => ({ values: [], keys })),
    ...[[{ ...value, type: -1 }], [{ ...value, data: '?' }], [value, value]].map((values) => ({ values, keys: [] })),
  ];
  const roots = [...keys.map((key) => ({ path: 'HKCU\\App', key })), { path: 'HKLM\\App', key: null }];
  for (const root of roots) expect(() => checkRegistryState({ roots: [root] })).toThrow('the state is damaged');
});
