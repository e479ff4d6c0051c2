/** The file and registry store. reg.exe makes the changes and gives its own account of the result. */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import koffi from 'koffi';
import { registry } from '../../../dist/driver-uia/win32/registry.js';
import * as store from '../../../dist/state/index.js';

const TOP = 'HKCU\\Software\\paneproof test';
const APP = `${TOP}\\Äpp`;

function reg(...args: string[]): void {
  execFileSync('reg', args, { stdio: 'ignore' });
}

function exported(): string {
  const file = test.info().outputPath('export.reg');
  reg('export', TOP, file, '/y');
  return fs.readFileSync(file, 'utf16le');
}

function merge(text: string): void {
  const file = test.info().outputPath('import.reg');
  const whole = text.replaceAll('@TOP', TOP.replace('HKCU', 'HKEY_CURRENT_USER')).replace(/\n */g, '\r\n');
  fs.writeFileSync(file, `\ufeffWindows Registry Editor Version 5.00\r\n${whole}\r\n`, 'utf16le');
  reg('import', file);
}

/** No tool that comes with Windows makes a registry link. */
function linkKey(name: string, target: string): void {
  const [HKCU, ALL_ACCESS, CREATE_LINK, REG_LINK, KEY_NAME_INFORMATION] = [-0x7fffffff, 0xf003f, 2, 6, 3];
  const call = (dll: string, name: string, ...values: unknown[]): void => {
    // The unused parameters are explained in the driver's ffi.ts.
    const all = [...values, ...Array(Math.max(0, 6 - values.length)).fill(0)];
    const types = all.map((value) => ({ string: 'str16', object: 'void *' })[typeof value] ?? 'intptr_t');
    expect(koffi.load(dll).func(name, 'int', types)(...all), name).toBe(0);
  };
  const create = (key: string, options: number): bigint => {
    const handle = Buffer.alloc(8);
    call('advapi32.dll', 'RegCreateKeyExW', HKCU, key.slice('HKCU\\'.length), 0, 0, options, ALL_ACCESS, 0, handle, 0);
    return handle.readBigInt64LE();
  };
  const info = Buffer.alloc(1024);
  call('ntdll.dll', 'NtQueryKey', create(target, 0), KEY_NAME_INFORMATION, info, info.length, Buffer.alloc(4));
  const link = create(name, CREATE_LINK);
  call('advapi32.dll', 'RegSetValueExW', link, 'SymbolicLinkValue', 0, REG_LINK, info.subarray(4), info.readUInt32LE());
}

test('registry values of every type and subkeys come back, and no link is followed', async () => {
  merge(`
    [@TOP\\Äpp]
    @="default"
    "Text"="héllo 世界"
    "Path"=hex(2):25,00,41,00,25,00,00,00
    "List"=hex(7):61,00,00,00,62,00,00,00,00,00
    "Count"=dword:00000003
    "Wide"=hex(b):01,00,00,00,01,00,00,00
    "Large"=hex:${Array(9000).fill('ab').join()}
    "Nothing"=hex(0):
    "Odd"=hex(1234):01,02,03
    [@TOP\\Äpp\\Empty]
    [@TOP\\Äpp\\Linked]
    "Own"="1"
    [@TOP\\Äpp\\a/b\\Deep]
    "Back\\\\slash"="x"
    [@TOP\\Outside\\Inner]
    "Keep"="mine"`);
  try {
    const before = exported();
    const named = [APP, `${TOP}\\Not yet`];
    const state = JSON.parse(JSON.stringify(await store.captureRegistry(registry, named)));
    expect(await store.diffRegistry(registry, state)).toEqual([]);

    merge(`
      [@TOP\\Äpp]
      "Count"="3"
      "Text"=-
      "New"=dword:00000001
      [-@TOP\\Äpp\\a/b]
      [-@TOP\\Äpp\\Linked]
      [@TOP\\Not yet\\Deep]`);
    linkKey(`${APP}\\Linked`, `${TOP}\\Outside`);
    linkKey(`${APP}\\New link`, `${TOP}\\Outside`);
    expect(await store.diffRegistry(registry, state)).toEqual([
      { kind: 'changed', target: APP, property: 'Count', before: 'REG_DWORD 3', after: 'REG_SZ 3' },
      { kind: 'removed', target: APP, property: 'Text', before: 'REG_SZ héllo 世界' },
      { kind: 'added', target: APP, property: 'New', after: 'REG_DWORD 1' },
      { kind: 'removed', target: `${APP}\\a/b`, before: 'key' },
      { kind: 'changed', target: `${APP}\\Linked`, property: 'type', before: 'key', after: 'link' },
      { kind: 'added', target: `${APP}\\New link`, after: 'link' },
      { kind: 'added', target: `${TOP}\\Not yet`, after: 'key' },
    ]);
    await expect(store.prepareRegistryRestore(registry, state, [`${APP}\\Linked\\Inner`])).rejects.toThrow('is a link');
    await expect(store.prepareRegistryRestore(registry, state, [TOP])).rejects.toThrow('was not captured');

    const prepared = await store.prepareRegistryRestore(registry, state, named);
    await prepared.run();
    expect(await prepared.diff()).toEqual([]);
    expect(exported()).toBe(before);

    reg('delete', APP, '/f');
    await prepared.run();
    expect(exported()).toBe(before);
  } finally {
    reg('delete', TOP, '/f');
  }
});

test('files come back on Windows, with their letter case and read-only marks', async () => {
  const folder = test.info().outputPath('App');
  const at = (name: string) => path.join(folder, name);
  fs.mkdirSync(at('Empty'), { recursive: true });
  fs.writeFileSync(at('Settings.ini'), 'old');
  fs.writeFileSync(at('locked'), 'old', { mode: 0o444 });
  const state = await store.captureFiles([folder]);

  fs.rmdirSync(at('Empty'));
  fs.rmSync(at('Settings.ini'));
  fs.writeFileSync(at('SETTINGS.INI'), 'new');
  fs.chmodSync(at('locked'), 0o666);
  fs.writeFileSync(at('locked'), 'new');
  fs.chmodSync(at('locked'), 0o444);
  fs.mkdirSync(at('New'));
  fs.writeFileSync(at('New\\file'), '');
  const prepared = await store.prepareFileRestore(state, [folder.toUpperCase().replaceAll('\\', '/')]);
  await prepared.run();
  expect(await prepared.diff()).toEqual([]);
  expect(fs.readdirSync(folder).sort()).toEqual(['Empty', 'Settings.ini', 'locked']);
  expect([fs.readFileSync(at('Settings.ini'), 'utf8'), fs.readFileSync(at('locked'), 'utf8')]).toEqual(['old', 'old']);
  expect(fs.statSync(at('locked')).mode & 0o200).toBe(0);

  const entries = state.roots[0].entry.entries;
  for (const name of ['..\\outside', 'SETTINGS.INI']) {
    const root = {
      ...state.roots[0],
      entry: { ...state.roots[0].entry, entries: [...entries, { ...entries[1], name }] },
    };
    await expect(store.prepareFileRestore({ roots: [root] }, [folder])).rejects.toThrow('the state is damaged');
  }
  await expect(store.prepareFileRestore(state, ['C:\\'])).rejects.toThrow('is a filesystem root');
});
