import { once } from 'node:events';
import net from 'node:net';
import { unlessFails } from '@paneproof/model';

const AF_UNIX = 1;
const SOCK_STREAM = 1;
const SOCK_CLOEXEC = 0o2000000;

/** A path as the value of a D-Bus address. */
export function escapeAddress(value: string): string {
  return encodeURIComponent(value)
    .replaceAll('%2F', '/')
    .replace(/[!'()~]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

/** Connects to the first Unix socket in a D-Bus address. */
export async function openSocket(address: string): Promise<net.Socket> {
  const [, kind, value = ''] = /(?:^|;)unix:(?:[^;]*,)?(path|abstract)=([^,;]*)/.exec(address) ?? [];
  if (!kind) throw new Error(`"${address}" names no Unix socket`);
  const name = unescapeAddress(value);
  if (kind === 'abstract') return openAbstractSocket(name);
  const socket = net.connect(name);
  await once(socket, 'connect');
  return socket;
}

/** Some programs put a path into an address as it is. */
function unescapeAddress(value: string): string {
  return unlessFails('decoding a bus address', () => decodeURIComponent(value)) ?? value;
}

/** Node 20 pads an abstract name with zeros, which makes it another name; so the C library connects. */
async function openAbstractSocket(name: string): Promise<net.Socket> {
  const { default: koffi } = await import('koffi');
  const libc = koffi.load('libc.so.6');
  const fd: number = libc.func('int socket(int, int, int)')(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const address = Buffer.concat([Buffer.from(Uint16Array.of(AF_UNIX).buffer), Buffer.from(`\0${name}`)]);
  if (libc.func('int connect(int, const void *, unsigned int)')(fd, address, address.length) === 0)
    return new net.Socket({ fd });
  const errno = koffi.errno();
  libc.func('int close(int)')(fd);
  throw new Error(`cannot connect to the abstract socket ${name} (errno ${errno})`);
}
