#!/usr/bin/env node
import { createRequire } from 'node:module';
import { invalid } from '@paneproof/model';
import { Command, CommanderError } from 'commander';
import { addAuditCommand } from './audit-command.js';
import { init } from './init.js';
import { addInspectCommands } from './inspect-command.js';
import { EXIT, JSON_OPTION, printFailure, printResult } from './report.js';
import { addShowCommands } from './show.js';
import { addTestCommand } from './test.js';
import { parseSize, parseWholeNumber } from './values.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
const args = process.argv.slice(2);
const launch = args.includes('--');
// Known before parsing, since a mistake in usage is also reported in the envelope.
const json = args.slice(0, launch ? args.indexOf('--') : undefined).includes('--json');

// Commands that need the engine are loaded as they run, so that `test` starts its first worker sooner.
const program = new Command('paneproof')
  .description('Test desktop applications the way Playwright tests web pages.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: () => {} });

program
  .command('init')
  .description('write a config and a first test')
  .usage('[options] [-- COMMAND...]')
  .argument('[command...]', 'the app that the test launches')
  .option(...JSON_OPTION)
  .action((command) => printResult(init(command), json));

addTestCommand(program);
addShowCommands(program);

program
  .command('doctor')
  .description('say what works on this machine, and how to fix the rest')
  .option(
    '--self-test',
    'on Windows, also drive three small apps with the real pointer and keyboard, and save the result',
  )
  .option(...JSON_OPTION)
  .action(async (options) => printResult(await (await import('./doctor.js')).doctor(options), json));

program
  .command('install-deps')
  .description('install the system packages that paneproof needs, through sudo when not root')
  .argument('[packages...]', 'more packages to install, such as the app under test')
  .option('--dry-run', 'only say what would be installed')
  .option(...JSON_OPTION)
  .action(async (packages, options) =>
    printResult(await (await import('./install-deps.js')).installDeps(packages, options), json),
  );

program
  .command('desktop')
  .description("run a command inside a private desktop, and exit with the command's status")
  .usage('[options] -- COMMAND...')
  .argument('<command...>')
  .option('--size <WxH>', 'the size of the screen', parseSize)
  .option('--scale <n>', 'physical pixels to one logical pixel', parseWholeNumber)
  .passThroughOptions()
  .action(async (command, options) => {
    process.exitCode = await (await import('./desktop.js')).runInDesktop(command, options);
  });

addAuditCommand(program, { json, launch });
addInspectCommands(program, { launch });

// The table brings zod and the engine, so it is loaded only where no command above is meant.
const isKnown = (): boolean => program.commands.some((command) => command.name() === args[0]);
const tools = isKnown() ? undefined : await import('./tool-commands.js');
tools?.addToolCommands(program, { json, launch });
const printMistake = (isKnown() && tools?.printToolFailure) || printFailure;

// A reader such as `head` may leave early; the desktop must still be closed.
process.stdout.on('error', () => {});

try {
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) printFailure(error, json);
  else if (error.code === 'commander.help' && error.exitCode !== 0) process.exitCode = EXIT.usage;
  else if (error.exitCode !== 0) printMistake(invalid(describeMistake(error)), json);
}

/** What these commands take for an option may be a password or the clipboard's text. */
function describeMistake({ code, message }: CommanderError): string {
  const text = message.replace(/^error: /, '');
  if (code !== 'commander.unknownOption' || !['act', 'clipboard'].includes(args[0] ?? '')) return text;
  const [guess = ''] = /\n\(Did you mean .*\)$/.exec(text) ?? [];
  return `unknown option. Put -- before a value that starts with a dash.${guess}`;
}
