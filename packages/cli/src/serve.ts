/** `serve` and `mcp`: the table over JSON lines, HTTP and MCP. */
import { invalid } from '@paneproof/model';
import {
  type Caller,
  failed,
  loadHttp,
  loadJsonLines,
  loadMcp,
  openService,
  type Service,
  succeeded,
} from '@paneproof/tools';
import type { Command } from 'commander';
import { printReply } from './report.js';
import { addDesktopFlags, type DesktopFlags, sessionOption } from './session.js';
import { parsePort } from './values.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const WHICH_DESKTOP = 'It uses the current desktop, or where there is none, a private one.';

interface Flags extends DesktopFlags {
  trace?: string;
  http?: boolean;
  port?: number;
}

type Serve = (service: Service, caller: Caller, flags: Flags) => Promise<void>;

export function addServerCommands(program: Command, json: boolean): void {
  const add = (name: string, summary: string, serve: Serve) =>
    addDesktopFlags(program.command(name).summary(summary).description(`${summary}\n\n${WHICH_DESKTOP}`))
      .addOption(sessionOption())
      .option('--trace <dir>', 'append each command to the trace in this folder')
      .action((flags: Flags) => runServer(flags, serve).catch((error) => printReply(failed(error), json)));

  add('mcp', 'serve these commands as MCP tools, on stdin and stdout', async (service, caller) =>
    (await loadMcp()).serveMcp(service, caller, process.stdin, process.stdout),
  );
  add(
    'serve',
    'serve these commands as JSON lines on stdin and stdout, or over HTTP',
    async (service, caller, flags) => {
      if (!flags.http) return (await loadJsonLines()).serveJsonLines(service, caller, process.stdin, process.stdout);
      const given = process.env.PANEPROOF_TOKEN || undefined;
      const { url, token } = await (await loadHttp()).serveHttp(service, caller, { port: flags.port, token: given });
      const lines = [
        `Listening on ${url}`,
        `Token: ${given ? 'as in PANEPROOF_TOKEN' : token}`,
        'Press Ctrl+C to stop.',
      ];
      printReply(succeeded({ data: { url, ...(!given && { token }) }, text: lines.join('\n') }), json);
      await new Promise(() => {});
    },
  )
    .option('--http', 'listen on 127.0.0.1, for requests with the token that is printed or is in PANEPROOF_TOKEN')
    .option('--port <n>', 'the port for --http (default: any free one)', parsePort)
    .option('--json', 'print the address and token as one JSON envelope');
}

async function runServer(flags: Flags, serve: Serve): Promise<void> {
  const { session, headless, size, scale, allowFocus, trace } = flags;
  if (flags.port !== undefined && !flags.http) throw invalid('--port is for --http');
  const service = await openService(session || undefined, { headless, size, scale });
  const stop = (): void => void service.close().finally(() => process.exit());
  for (const signal of SIGNALS) process.once(signal, stop);
  try {
    await serve(service, { defaults: { allow_focus: allowFocus, trace } }, flags);
  } finally {
    await service.close();
  }
}
