/** The command that opens the trace in this folder, for the user to paste into a shell on that platform. */
export function showTraceCommand(folder: string, platform: string): string {
  const isWindows = platform === 'win32';
  const path = (isWindows ? folder.replaceAll('\\', '/') : folder).replace(/^-/, './-');
  // Windows' two shells share only double quotes, which no path there can hold.
  const quoted = isWindows ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
  return `npx paneproof show-trace ${/^[\p{L}\p{N}_./:-]+$/u.test(path) ? path : quoted}`;
}
