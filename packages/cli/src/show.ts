/** The commands that open a trace or a report in a browser. */
import {
  openInBrowser,
  type PageServer,
  REPORT_FOLDER,
  serveReport,
  serveTraces,
  writeTracePage,
} from '@paneproof/inspector';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parsePort } from './values.js';

export const PORT_OPTION = ['--port <n>', 'the port on 127.0.0.1 (default: any free one)', parsePort] as const;
export const NO_OPEN_OPTION = ['--no-open', 'only print the address'] as const;

interface Flags {
  port?: number;
  open: boolean;
  out?: string;
}

export function addShowCommands(program: Command): void {
  program
    .command('show-trace')
    .description('open a trace in the browser')
    .argument(
      '[trace]',
      "a trace's folder or trace.jsonl, a page from --out, or a folder or zip that holds traces",
      'test-results',
    )
    .addOption(
      new Option('--out <file.html>', 'write one page that needs no server, and end')
        .argParser(parsePageName)
        .conflicts('port'),
    )
    .option(...PORT_OPTION)
    .option(...NO_OPEN_OPTION)
    .action(showTrace);

  program
    .command('show-report')
    .description("open the html reporter's report in the browser")
    .argument('[report]', 'its folder, or a zip of that (default: paneproof-report)')
    .option(...PORT_OPTION)
    .option(...NO_OPEN_OPTION)
    .action(showReport);
}

async function showTrace(trace: string, flags: Flags): Promise<void> {
  if (flags.out === undefined) return announce('trace', await serveTraces(trace, flags.port), flags);
  await writeTracePage(trace, flags.out);
  process.stdout.write(`Wrote ${flags.out}\n`);
}

async function showReport(report: string | undefined, flags: Flags): Promise<void> {
  const place = report ?? (process.env.PANEPROOF_HTML_OUTPUT_DIR || REPORT_FOLDER);
  announce('report', await serveReport(place, flags.port), flags);
}

function announce(what: string, server: PageServer, flags: Flags): void {
  process.once('SIGINT', () => server.close());
  process.stdout.write(`The ${what} is at ${server.url}\nPress Ctrl+C to stop.\n`);
  if (flags.open) openInBrowser(server.url);
}

/** A browser shows no other name as a page, and a slip cannot overwrite the trace itself. */
function parsePageName(text: string): string {
  if (!/\.html?$/i.test(text)) throw new InvalidArgumentError('Its name must end in .html.');
  return text;
}
