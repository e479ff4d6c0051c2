/** `session start`, `stop` and `list`. */
import { invalid } from '@paneproof/model';
import { failed, listSessions, type Reply, type SessionOptions, startSession, stopSession } from '@paneproof/tools';
import { type Command, Option } from 'commander';
import { JSON_OPTION, printReply } from './report.js';
import { parseSize, parseWholeNumber } from './values.js';

const USUAL_NAME = 'default';

export interface DesktopFlags extends SessionOptions {
  session?: string;
}

export function sessionOption(description = "use this session's desktop and refs"): Option {
  return new Option('--session <name>', description).env('PANEPROOF_SESSION');
}

/** The flags of a command that keeps a desktop open. */
export function addDesktopFlags(command: Command): Command {
  return command
    .option('--headless', 'open a private desktop')
    .option('--no-headless', 'use the current desktop')
    .option('--size <WxH>', 'the size of a private screen', parseSize)
    .option('--scale <n>', 'its physical pixels to one logical pixel', parseWholeNumber)
    .option('--allow-focus', 'make allow_focus the default of each command');
}

export function addSessionCommand(program: Command, json: boolean): void {
  const session = program.command('session').description('keep a desktop, its apps and its refs between calls');
  const add = (verb: string, description: string, run: (command: Command) => Promise<Reply>): Command => {
    const command = session
      .command(verb)
      .description(description)
      .option(...JSON_OPTION);
    return command.action(async () => printReply(await run(command).catch(failed), json));
  };
  const named = (command: Command): Command =>
    command.argument('[name]', `the session's name (default: "${USUAL_NAME}")`).addOption(sessionOption('the same'));

  const start = add('start', 'start a session; on Linux its desktop is private by default', async (command) => {
    const { headless, size, scale, allowFocus } = command.opts<DesktopFlags>();
    return startSession(nameIn(command), { headless, size, scale, allowFocus });
  });
  addDesktopFlags(named(start));
  named(add('stop', 'close the apps that it launched, and end it', async (command) => stopSession(nameIn(command))));
  add('list', 'list your sessions', listSessions);
}

function nameIn(command: Command): string {
  const [word] = command.args;
  const { session } = command.opts<DesktopFlags>();
  if (word !== undefined && word !== session && command.getOptionValueSource('session') === 'cli')
    throw invalid('give a name or --session, not both');
  return word ?? (session || USUAL_NAME);
}
