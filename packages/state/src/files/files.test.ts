import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { captureFiles } from './capture.js';
import { checkFilesState } from './check.js';
import { diffFiles } from './diff.js';
import { isPlainName } from './plain-name.js';
import { prepareFileRestore } from './prepare.js';

let base: string;
const at = (...names: string[]) => path.join(base, ...names);

function write(files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
}

/** The disk's own account, which shares no code with the store. */
function listing(file: string): unknown {
  const stats = fs.lstatSync(file);
  if (stats.isSymbolicLink()) return `-> ${fs.readlinkSync(file)}`;
  if (!stats.isDirectory()) return `${stats.mode.toString(8)} ${fs.readFileSync(file, 'latin1')}`;
  const inside = fs.readdirSync(file).map((name) => [name, listing(path.join(file, name))]);
  return { mode: stats.mode.toString(8), ...Object.fromEntries(inside) };
}

async function restore(state, paths: string[]) {
  const prepared = await prepareFileRestore(JSON.parse(JSON.stringify(state)), paths);
  await prepared.run();
  expect(await prepared.diff()).toEqual([]);
}

beforeEach(() => {
  base = fs.realpathSync.native(fs.mkdtempSync(path.join(tmpdir(), 'paneproof fïles-')));
  write({ 'app/settings.ini': 'a=1\r\n', 'app/deep/er/data.bin': Buffer.from([0, 255, 128]), 'outside/keep': 'mine' });
});

afterEach(() => {
  vi.unstubAllEnvs();
  for (const name of ['app/locked', 'app/deep']) {
    if (fs.lstatSync(at(name), { throwIfNoEntry: false })?.isDirectory()) fs.chmodSync(at(name), 0o700);
  }
  fs.rmSync(base, { recursive: true });
});

// Modes and symbolic links as Linux has them. tests/windows/stock/store.spec.ts is for Windows.
describe.skipIf(process.platform === 'win32')('files', () => {
  test('content, modes, empty folders and links come back, and only what appeared inside goes', async () => {
    write({ 'app/run.sh': 'exit', 'app/back\\slash': '', 'app/was-file': 'x', 'app/untouched': 'u', single: 'one' });
    fs.chmodSync(at('app/run.sh'), 0o750);
    fs.mkdirSync(at('app/empty'), 0o711);
    fs.symlinkSync('../outside', at('app/link'));
    fs.symlinkSync('nowhere', at('app/dangling'));
    const named = [at('app'), at('single'), at('not/yet'), at('app/deep')];
    const before = { app: listing(at('app')), single: listing(at('single')) };
    const untouched = fs.statSync(at('app/untouched'));
    const state = await captureFiles(named);
    expect(await diffFiles(state)).toEqual([]);

    for (const name of ['app/deep', 'app/empty', 'app/link', 'app/was-file']) fs.rmSync(at(name), { recursive: true });
    write({ 'app/settings.ini': 'a=2\r\n', 'app/was-file/x': '', 'app/new/x': '', 'not/yet/x': '', single: '' });
    write({ 'not/named': 'stays', 'outside/new': 'stays' });
    fs.writeFileSync(Buffer.concat([Buffer.from(at('app/z')), Buffer.from([0xff])]), 'a name that is no text');
    fs.chmodSync(at('app/run.sh'), 0o600);
    fs.symlinkSync('.', at('app/link'));
    const fingerprint = expect.stringMatching(/^\d bytes, sha256 [0-9a-f]{8}$/);
    expect(await diffFiles(state)).toEqual([
      { kind: 'removed', target: at('app/deep'), before: 'folder' },
      { kind: 'removed', target: at('app/empty'), before: 'folder' },
      { kind: 'changed', target: at('app/link'), property: 'target', before: '../outside', after: '.' },
      { kind: 'changed', target: at('app/run.sh'), property: 'mode', before: '750', after: '600' },
      { kind: 'changed', target: at('app/settings.ini'), property: 'content', before: fingerprint, after: fingerprint },
      { kind: 'changed', target: at('app/was-file'), property: 'type', before: 'file', after: 'folder' },
      { kind: 'added', target: at('app/new'), after: 'folder' },
      { kind: 'added', target: at('app/z\ufffd'), after: 'file' },
      { kind: 'changed', target: at('single'), property: 'content', before: fingerprint, after: fingerprint },
      { kind: 'added', target: at('not/yet'), after: 'folder' },
    ]);

    await restore(state, named);
    expect({ app: listing(at('app')), single: listing(at('single')) }).toEqual(before);
    expect(fs.readdirSync(base)).toEqual(['app', 'not', 'outside', 'single']);
    expect([fs.readdirSync(at('not')), fs.readdirSync(at('outside'))]).toEqual([['named'], ['keep', 'new']]);
    expect(fs.statSync(at('app/untouched'))).toMatchObject({ ino: untouched.ino, ctimeMs: untouched.ctimeMs });
  });

  test('only the paths of the restoring call are written, and they must have been captured', async () => {
    const state = await captureFiles([path.relative('.', at('app')), at('outside')]);
    fs.rmSync(at('app'), { recursive: true });
    write({ 'outside/keep': 'changed' });
    await restore(state, []);
    await restore(state, [`${at('app/deep/er')}/`]);
    expect(fs.readdirSync(at('app'), { recursive: true })).toEqual(['deep', 'deep/er', 'deep/er/data.bin']);
    expect(fs.readFileSync(at('outside/keep'), 'utf8')).toBe('changed');
    await expect(prepareFileRestore(state, [at('app2')])).rejects.toThrow(`${at('app2')} was not captured`);
    await expect(prepareFileRestore(undefined, [at('app')])).rejects.toThrow('The state holds no files');
  });

  test('no symbolic or hard link is followed out, wherever it has appeared', async () => {
    write({ 'outside/er/data.bin': 'mine', 'outside/same': 'same', 'app/same': 'same', 'app/hard': 'old' });
    fs.chmodSync(at('app/same'), 0o600);
    const before = listing(base);
    const named = [at('app/deep/er'), at('app')];
    const state = await captureFiles(named);

    for (const name of ['deep', 'settings.ini', 'same', 'hard']) fs.rmSync(at('app', name), { recursive: true });
    fs.symlinkSync(at('outside'), at('app/deep'));
    fs.symlinkSync(at('outside'), at('app/new'));
    fs.symlinkSync(at('outside/keep'), at('app/settings.ini'));
    fs.linkSync(at('outside/same'), at('app/same'));
    fs.linkSync(at('outside/keep'), at('app/hard'));
    await expect(prepareFileRestore(state, [at('app/deep/er')])).rejects.toThrow(`now leads to ${at('outside/er')}`);
    await restore(state, named);
    expect(listing(base)).toEqual(before);

    fs.rmSync(at('app'), { recursive: true });
    fs.symlinkSync(at('outside'), at('app'));
    await restore(state, named);
    expect(listing(base)).toEqual(before);

    const prepared = await prepareFileRestore(state, [at('app/deep/er')]);
    const outside = listing(at('outside'));
    fs.rmSync(at('app/deep'), { recursive: true });
    fs.symlinkSync(at('outside'), at('app/deep'));
    await expect(prepared.run()).rejects.toMatchObject({ code: 'RESTORE_FAILED' });
    expect(listing(at('outside'))).toEqual(outside);
  });

  test('a named link needs its target named too, and a link above a named path is fine', async () => {
    fs.symlinkSync('app', at('link'));
    await expect(captureFiles([at('link')])).rejects.toThrow(`Name ${at('app')} too`);
    const before = listing(base);
    for (const named of [[at('link'), at('app')], [at('link/settings.ini')]]) {
      const state = await captureFiles(named);
      write({ 'app/settings.ini': 'changed' });
      await restore(state, named);
      expect(listing(base)).toEqual(before);
    }
  });

  test('a socket is left alone, and reported once it is gone, while the rest is put back', async () => {
    const server = createServer().listen(at('app/a.socket'));
    await once(server, 'listening');
    const state = await captureFiles([at('app')]);
    await restore(state, [at('app')]);
    await new Promise((resolve) => server.close(resolve));
    write({ 'app/settings.ini': 'changed' });
    await expect(restore(state, [at('app')])).rejects.toThrow(
      'a.socket: a socket, pipe or device cannot be made again',
    );
    expect(await diffFiles(state)).toEqual([{ kind: 'removed', target: at('app/a.socket'), before: 'special' }]);
  });

  test('a root, the home folder and what holds it are refused, also through a link', async () => {
    // A mock home, and only the calls that write nothing.
    write({ 'users/ada/.config/app/x': '' });
    fs.symlinkSync('users', at('people'));
    fs.symlinkSync('users/ada', at('mine'));
    fs.symlinkSync('/', at('top'));
    vi.stubEnv('HOME', at('people/ada'));
    const refused = {
      'is your home folder': [at('users/ada'), at('people/ada'), `${at('users/ada/.config')}/../`],
      'holds your home folder': [at('users'), at('people'), base],
      'is a filesystem root': ['/'],
    };
    for (const [reason, paths] of Object.entries(refused)) {
      for (const file of paths) {
        await expect(captureFiles([file])).rejects.toThrow(reason);
        const state = { roots: [{ path: path.resolve(file), realPath: path.resolve(file), entry: null }] };
        await expect(prepareFileRestore(state, [file])).rejects.toThrow(reason);
      }
    }
    await expect(captureFiles([at('mine')])).rejects.toThrow('is your home folder');
    await expect(captureFiles([at('top')])).rejects.toThrow('is a filesystem root');
    expect((await captureFiles([at('mine/.config')])).roots).toHaveLength(1);
  });

  test('what is no path, and more than the limits, is refused', async () => {
    for (const paths of [[''], ['~/x'], [at('app/*.ini')], ['a\0b'], [1], 'app']) {
      await expect(captureFiles(paths as string[])).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    }
    fs.truncateSync(at('app/settings.ini'), 64 * 1024 * 1024);
    await expect(captureFiles([at('app')])).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(`at most 64 MiB, and ${at('app/settings.ini')} goes past that`),
    });
    fs.mkdirSync(at('outside', ...Array(101).fill('d')), { recursive: true });
    await expect(captureFiles([at('outside')])).rejects.toThrow('at most 100 levels');
  });

  test('a state from elsewhere writes nothing outside the named paths', async () => {
    const file = (name: string) => ({ name, type: 'file', mode: 0o644, content: btoa('theirs') });
    const folder = (...entries) => ({ type: 'folder', mode: 0o755, entries });
    const root = (name: string, entry) => ({ path: at(name), realPath: at(name), entry });
    const link = { name: 'deep', type: 'link', target: at('outside'), toFolder: true };
    const before = listing(base);
    const unsound = [
      ...['..', '.', '', '../outside/keep', at('outside/keep'), 'a\0b'].map((name) => folder(file(name))),
      folder(link, { name: 'deep', ...folder(file('keep')) }),
      folder({ ...file('a'), mode: 0o4755 }),
      folder({ ...file('a'), content: 'not base64!' }),
      folder({ ...file('a'), type: 'hardlink' }),
      folder(null),
      undefined,
    ];
    const states = unsound.map((entry) => ({ roots: [root('app', entry)] }));
    for (const state of [...states, {}, [], { roots: [{ ...root('app', null), realPath: `${at('app')}/..` }] }]) {
      expect(() => checkFilesState(state)).toThrow('the state is damaged');
      await expect(prepareFileRestore(state, [at('app')])).rejects.toMatchObject({ code: 'INVALID_FILE' });
    }
    const misplaced = { roots: [{ ...root('outside', null), path: at('app') }] };
    await expect(prepareFileRestore(misplaced, [at('app')])).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    expect(listing(base)).toEqual(before);

    const outside = listing(at('outside'));
    const planted = folder(link, { name: 'DEEP', ...folder(file('keep')) }, file('..\\outside\\keep'));
    const roots = [root('app', planted), root('app/deep/keep', file('')), root('outside', null)];
    await restore({ roots }, [at('app'), at('app/deep/keep')]);
    expect(listing(at('outside'))).toEqual(outside);
    expect(fs.readdirSync(base)).toEqual(['app', 'outside']);
  });
});

test('on Windows a name cannot be a path, a stream, a device or another name in disguise', () => {
  const names = ['..\\x', 'C:x', 'a:stream', 'a.', '.. ', 'NUL', 'com1', 'settings.ini', '.config', 'console'];
  expect(names.filter((name) => isPlainName(name, 'win32'))).toEqual(['settings.ini', '.config', 'console']);
});

describe.skipIf(process.platform === 'win32')('in a process of its own', () => {
  const NOBODY = 65534;
  const isRoot = process.getuid?.() === 0;
  let folder: string;

  beforeAll(async () => {
    folder = fs.mkdtempSync(path.join(tmpdir(), 'paneproof-restorer-'));
    const contents = `
      import { readFileSync, watch } from 'node:fs';
      import { prepareFileRestore } from './prepare.js';
      const state = JSON.parse(readFileSync(process.argv[2], 'utf8'));
      // Modes do not hold back root.
      if (process.getuid() === 0) process.setuid(${NOBODY});
      const prepared = await prepareFileRestore(state, process.argv.slice(3));
      await prepared.diff();
      // The watcher shares the restore's event loop, so the signal comes in mid-write however busy the machine is.
      const { KILL_IN } = process.env;
      let drafts = 0;
      const onEvent = (_, name) => name.startsWith('.') && ++drafts > 40 && process.kill(process.pid, 'SIGKILL');
      if (KILL_IN) watch(KILL_IN, onEvent).unref();
      await prepared.run();`;
    await build({
      stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
      alias: { '@paneproof/model': fileURLToPath(new URL('../../../model/src/index.ts', import.meta.url)) },
      bundle: true,
      platform: 'node',
      format: 'esm',
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
      outfile: path.join(folder, 'restore.mjs'),
    });
  });
  afterAll(() => fs.rmSync(folder, { recursive: true }));

  function startRestore(state, paths: string[], env = {}): ChildProcess {
    fs.writeFileSync(path.join(folder, 'state.json'), JSON.stringify(state));
    if (isRoot)
      for (const name of ['', ...fs.readdirSync(base, { recursive: true })]) fs.lchownSync(at(name), NOBODY, 0);
    const args = [path.join(folder, 'restore.mjs'), path.join(folder, 'state.json'), ...paths];
    return spawn(process.execPath, args, { stdio: 'inherit', env });
  }

  test('read-only folders are put back, and removed, by a user whom modes hold back', async () => {
    write({ 'app/locked/file': 'old' });
    fs.chmodSync(at('app/locked/file'), 0o444);
    fs.chmodSync(at('app/locked'), 0o555);
    const before = listing(at('app'));
    const state = await captureFiles([at('app')]);
    fs.chmodSync(at('app/locked'), 0o755);
    fs.rmSync(at('app/locked/file'));
    write({ 'app/locked/new/inside': '', 'app/deep/new': '' });
    fs.chmodSync(at('app/locked/new'), 0o500);
    fs.chmodSync(at('app/locked'), 0o555);
    fs.chmodSync(at('app/settings.ini'), 0);
    fs.chmodSync(at('app/deep'), 0);
    expect(await once(startRestore(state, [at('app')]), 'exit')).toEqual([0, null]);
    expect(listing(at('app'))).toEqual(before);
  });

  test('a restore that is killed half-way leaves whole files, and the next one finishes it', async () => {
    const names = Array.from({ length: 50 }, (_, index) => `app/locked/${1000 + index}`);
    const filled = (text: string) => Object.fromEntries([...names, 'single'].map((name) => [name, text.repeat(999)]));
    const named = [at('app'), at('single')];
    write(filled('old'));
    fs.chmodSync(at('app/locked'), 0o555);
    const before = listing(base);
    const state = await captureFiles(named);
    write(filled('new'));

    const child = startRestore(state, named, { KILL_IN: at('app/locked') });
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    const contents = new Set(names.map((name) => fs.readFileSync(at(name), 'utf8')));
    expect(contents).toEqual(new Set(['old'.repeat(999), 'new'.repeat(999)]));

    expect(await once(startRestore(state, named), 'exit')).toEqual([0, null]);
    expect(listing(base)).toEqual(before);
  });
});
