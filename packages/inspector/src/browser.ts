import { spawn } from 'node:child_process';

/** Asks the system to show an address in the user's browser. Without a display or a browser, nothing happens. */
export function openInBrowser(url: string): void {
  const [command, ...args] = opener();
  if (!command) return;
  spawn(command, [...args, url], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}

function opener(): string[] {
  // Unlike `start`, this passes through no shell.
  if (process.platform === 'win32') return ['rundll32.exe', 'url.dll,FileProtocolHandler'];
  if (process.platform === 'darwin') return ['open'];
  return process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? ['xdg-open'] : [];
}
