import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmod, mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, PaneproofError } from '@paneproof/model';
import { Family } from './family.js';
import { claimOf, removeClaimed } from './stray-file.js';

/** A socket's path may have 107 bytes, and the deepest one lies this far below the temporary folder. */
const LONGEST_BASE = 107 - '/paneproof-XXXXXX/run/at-spi2-XXXXXX/socket-0000000'.length;
/** Waits, at almost no cost, until our end of its input closes, which also happens when we are killed. */
const WATCHDOG = 'while read -r change; do set -- "$@" "$change"; done; exec "$0" "$@"';
const REAPER = fileURLToPath(new URL('./reaper.js', import.meta.url));
/** Any home that has been used has these, and many apps fail to save where they are missing. */
const HOME_FOLDERS = ['.config', '.cache', '.local/share', '.local/state'];

export interface Started {
  child: ChildProcess;
  family: Family;
  /** Says that the family has ended, so that its session id, which the system may reuse, is forgotten. */
  forget(): void;
}

/** The temporary folder and the processes of one desktop. Both go on `close`, or when this process dies. */
export class Workspace {
  readonly folder: string;
  readonly home: string;
  /** The apps' own temporary folder. */
  readonly temporary: string;
  /** On a private desktop: the apps' XDG runtime folder, and what stands for the system's settings and data. */
  readonly runtime: string;
  readonly config: string;
  readonly data: string;
  readonly #variable = `PANEPROOF_OWNER_${randomBytes(8).toString('hex')}`;
  readonly #sessions = new Set<number>();
  readonly #claims: string[] = [];
  readonly #watchdog: ChildProcess;
  #started = 0;
  #closed = false;

  static async create(): Promise<Workspace> {
    const base = Buffer.byteLength(path.resolve(tmpdir())) > LONGEST_BASE ? '/tmp' : path.resolve(tmpdir());
    const folder = await mkdtemp(path.join(base, 'paneproof-')).catch((error: unknown) => {
      throw new PaneproofError('DESKTOP_UNAVAILABLE', `cannot make a temporary folder: ${messageOf(error)}`);
    });
    const workspace = new Workspace(folder);
    await workspace.reset();
    return workspace;
  }

  private constructor(folder: string) {
    this.folder = folder;
    this.home = path.join(folder, 'home');
    this.temporary = path.join(folder, 'tmp');
    this.runtime = path.join(folder, 'run');
    this.config = path.join(folder, 'etc');
    this.data = path.join(folder, 'share');
    const args = ['-c', WATCHDOG, process.execPath, REAPER, folder, `${this.#variable}=`];
    // Its own session keeps Ctrl+C away from it; an empty environment keeps the owner's loaders and markers away.
    this.#watchdog = spawn('/bin/sh', args, { detached: true, stdio: ['pipe', 'ignore', 'ignore'], env: {}, cwd: '/' });
    this.#watchdog.on('error', () => {}).stdin?.on('error', () => {});
  }

  /** Starts a program in a session of its own. Failures to start come as the child's `error` event. */
  start(
    command: string,
    args: readonly string[],
    options: { env: NodeJS.ProcessEnv; stdio: StdioOptions; cwd?: string },
  ): Started {
    if (this.#closed) throw new PaneproofError('DESKTOP_UNAVAILABLE', 'the desktop has been closed');
    const id = `${++this.#started}.`;
    const child = spawn(command, args, { ...options, env: { ...options.env, [this.#variable]: id }, detached: true });
    const sessions = child.pid === undefined ? [] : [child.pid];
    const record = (change: '+' | '-'): void => {
      for (const session of sessions) {
        this.#sessions[change === '+' ? 'add' : 'delete'](session);
        if (!this.#closed) this.#watchdog.stdin?.write(`${change}${session}\n`);
      }
    };
    record('+');
    return { child, family: new Family(sessions, `${this.#variable}=${id}`), forget: () => record('-') };
  }

  /** Has this file removed with the rest, although one of our processes made it outside the folder. */
  adopt(file: string): void {
    const claim = claimOf(file);
    if (!claim) return;
    this.#claims.push(claim);
    this.#watchdog.stdin?.write(`${claim}\n`);
  }

  /** Empties the folders that apps write to. */
  async reset(): Promise<void> {
    const empty = async (folder: string): Promise<void> => {
      await removeFolder(folder);
      await mkdir(folder, { mode: 0o700 });
    };
    await Promise.all([this.home, this.temporary, this.runtime].map(empty));
    await Promise.all(HOME_FOLDERS.map((each) => mkdir(path.join(this.home, each), { recursive: true, mode: 0o700 })));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await new Family(this.#sessions, `${this.#variable}=`).end();
    for (const claim of this.#claims) removeClaimed(claim);
    await removeFolder(this.folder);
    if (this.#watchdog.kill('SIGKILL')) await once(this.#watchdog, 'exit');
  }
}

/** An app may have left read-only folders, which only root could empty as they are. */
export async function removeFolder(folder: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  await rm(folder, options).catch(async () => {
    await makeWritable(folder);
    await rm(folder, options);
  });
}

async function makeWritable(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await makeWritable(path.join(folder, entry.name));
  }
}
