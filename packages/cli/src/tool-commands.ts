/** The table of tools, as commands. */
import { invalid } from '@paneproof/model';
import { COMMANDS, failed, IMAGE_FIELD, type Reply, runOnce, sessionService } from '@paneproof/tools';
import { type Command, Option } from 'commander';
import { EXIT, JSON_OPTION, printReply } from './report.js';
import { addServerCommands } from './serve.js';
import { addSessionCommand, sessionOption } from './session.js';
import { addSnapshotSubject, snapshotOfSubject } from './snapshot.js';
import { addFields, COMMON_HEADING, readText } from './tool-flags.js';

type Input = Record<string, unknown>;

interface Flags {
  session?: string;
  stdin?: boolean;
}

/** `launch` says whether the arguments hold `--`. */
export function addToolCommands(program: Command, { json, launch }: { json: boolean; launch: boolean }): void {
  program.commandsGroup('Commands for scripts and agents:');
  for (const tool of COMMANDS) {
    const command = program
      .command(tool.name)
      .summary(tool.summary)
      .description([tool.summary, tool.description].filter(Boolean).join('\n\n'));
    const readInput = addFields(command, tool);
    if (tool.name === 'snapshot') addSnapshotSubject(command);
    if ('value' in tool.fields) command.option('--stdin', 'read the value from stdin, which other users cannot see');
    command.addOption(sessionOption().helpGroup(COMMON_HEADING));
    command.addOption(new Option(...JSON_OPTION).helpGroup(COMMON_HEADING));

    const run = async (): Promise<Reply> => {
      const { session, stdin } = command.opts<Flags>();
      const input = readInput();
      if (stdin && input.value !== undefined) throw invalid('give a value or --stdin, not both');
      if (stdin) input.value = readText('-').replace(/\r?\n$/, '');
      const send = (given: Input): Promise<Reply> =>
        session ? sessionService(session).handle(tool.name, given) : runOnce(tool.name, given);
      if (tool.name === 'screenshot' && !json) return screenshotForPeople(input, send);
      if (tool.name === 'snapshot' && !json) input.format ??= 'text';
      const ofSubject = tool.name === 'snapshot' && (await snapshotOfSubject(command, input, { launch }));
      return ofSubject || send(input);
    };
    command.action(async () => {
      const reply = await run().catch(failed);
      printReply(reply, json);
      if (reply.envelope.ok && tool.fallsShort?.(reply.envelope.data)) process.exitCode = EXIT.failed;
    });
  }
  addSessionCommand(program, json);
  addServerCommands(program, json);
}

/** With a suggestion, like every other failure of these commands. */
export function printToolFailure(error: unknown, json: boolean): void {
  printReply(failed(error), json);
}

/** Without the envelope, the picture goes to a file, or as base64 takes the place of the text. */
async function screenshotForPeople(input: Input, send: (input: Input) => Promise<Reply>): Promise<Reply> {
  const path = `screenshot-${new Date().toISOString().replace(/[:.]/g, '-')}.png`;
  const reply = await send((input.output ?? 'file') === 'file' ? { path, ...input } : input);
  const picture = reply.envelope.ok && (reply.envelope.data as Record<string, string | undefined>)[IMAGE_FIELD];
  if (!picture) return reply;
  process.stderr.write(`${reply.text}\n`);
  return { ...reply, text: picture };
}
