/** Notes what belongs to a soak while it is alive, so that what is left at the end can be told from other people's. */
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { processesMentioning } from '../linux/processes.ts';

export interface Process {
  pid: number;
  parent: number;
  /** With it, an id that the system has used again is not taken for ours. */
  started: number;
  command: string;
}

export interface Census {
  processes: Process[];
  /** Each path, with what tells that file from a later one of the same name. */
  files: Record<string, string>;
}

/** In /proc/PID/stat, counted from the state. */
const START_TIME = 19;
/** A line of /proc/PID/maps for memory that is shared through a file which still has a name. */
const SHARED_FILE = /^\S+ rw.s \S+ \S+ \S+ +(\/(?:dev\/shm|tmp|var\/tmp)\/.*)(?<! \(deleted\))$/gm;
/** A line of /proc/net/unix. */
const X_SOCKET = /(\d+) (\/tmp\/\.X11-unix\/X(\d+))$/gm;

function read(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

export function processOf(pid: number): Process | undefined {
  const stat = read(`/proc/${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || fields[0] === 'Z' || fields[0] === 'X') return undefined;
  const command = read(`/proc/${pid}/cmdline`).replaceAll('\0', ' ').slice(0, 200);
  return { pid, parent: Number(fields[1]), started: Number(fields[START_TIME]), command };
}

export function isAlive({ pid, started }: Process): boolean {
  return processOf(pid)?.started === started;
}

export function descendantsOf(ancestor: number): Process[] {
  const all = readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && processOf(Number(name))) || []);
  const below = (pid: number): Process[] =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(ancestor);
}

function descriptorsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/fd`).map((name) => readlinkSync(`/proc/${pid}/fd/${name}`));
  } catch {
    return [];
  }
}

function identityOf(file: string): string | undefined {
  const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino}.${stats.birthtimeNs}`;
}

/** All that a process has started, and the files of that outside the temporary folder. */
export function takeCensus(owner = process.pid): Census {
  const processes = descendantsOf(owner);
  const shared = processes.flatMap(({ pid }) =>
    [...read(`/proc/${pid}/maps`).matchAll(SHARED_FILE)].map(([, file = '']) => file),
  );
  // A display's number is soon another's, so only a socket that one of these processes holds counts.
  const held = new Set(
    processes.filter(({ command }) => /^\S*Xvfb /.test(command)).flatMap(({ pid }) => descriptorsOf(pid)),
  );
  const displays = [...read('/proc/net/unix').matchAll(X_SOCKET)]
    .filter(([, inode]) => held.has(`socket:[${inode}]`))
    .flatMap(([, , socket = '', number]) => [socket, `/tmp/.X${number}-lock`]);
  const files = [...displays, ...shared].flatMap((file) => {
    const identity = identityOf(file);
    return identity ? [[file, identity]] : [];
  });
  return { processes, files: Object.fromEntries(files) };
}

export function leftFiles({ files }: Census): string[] {
  return Object.keys(files).filter((file) => identityOf(file) === files[file]);
}

/** `temporary` is the folder that the soak gave its runner as TMPDIR, and which nobody else knows. */
export function leftovers(temporary: string, censuses: Census[]): string[] {
  const seen = censuses.flatMap(({ processes }) => processes);
  const pids = new Set(seen.map(({ pid }) => pid));
  const running = [...seen.filter(isAlive), ...processesMentioning(temporary)];
  const [heads = [], ...segments] = read('/proc/sysvipc/shm')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const column = (segment: string[], name: string) => Number(segment[heads.indexOf(name)]);
  return [
    ...new Map(running.map(({ pid, command }) => [pid, `process ${pid}: ${command}`])).values(),
    ...readdirSync(temporary).map((name) => `temporary file ${name}`),
    ...new Set(censuses.flatMap(leftFiles).map((file) => `file ${file}`)),
    ...segments
      .filter((segment) => pids.has(column(segment, 'cpid')) && column(segment, 'nattch') === 0)
      .map((segment) => `shared memory segment ${column(segment, 'shmid')}`),
  ];
}
