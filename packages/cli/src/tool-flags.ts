/** Turns the fields of a table command into words and flags, and those back into its input. */
import { readFileSync } from 'node:fs';
import { decodeText, invalid, messageOf } from '@paneproof/model';
import { COMMON_FIELDS, type FieldInfo, fieldsOf, parseJson, type Command as Tool } from '@paneproof/tools';
import { Argument, type Command, Option } from 'commander';
import { collect } from './values.js';

const STDIN = 0;
export const COMMON_HEADING = 'Options of every command:';

/** Adds them to the command, and returns the function that reads the input once it is parsed. */
export function addFields(command: Command, tool: Tool): () => Record<string, unknown> {
  const fields = fieldsOf(tool);
  const positionals = (tool.positionals ?? []).flatMap((name) => fields.filter((field) => field.name === name));
  for (const field of positionals) command.addArgument(argumentFor(field));
  const flags = fields.map((field) => ({ field, option: optionFor(field) }));
  for (const { field, option } of flags) {
    if (field.name in COMMON_FIELDS) option.helpGroup(COMMON_HEADING);
    command.addOption(option.hideHelp(positionals.includes(field)));
    if (field.type !== 'boolean') continue;
    // Only where it is the default does the opposite need a line of help.
    command.addOption(
      new Option(`--no-${dashed(field)}`, `the opposite of --${dashed(field)}`).hideHelp(!field.default),
    );
  }
  return () => {
    const input: Record<string, unknown> = {};
    for (const { field, option } of flags) {
      const word: unknown = command.processedArgs[positionals.indexOf(field)];
      const asWord = Array.isArray(word) && word.length === 0 ? undefined : word;
      const asFlag: unknown = command.getOptionValue(option.attributeName());
      if (asWord !== undefined && asFlag !== undefined)
        throw invalid(`${field.name} is given twice: as a word, and as --${dashed(field)}`);
      const given = asWord ?? asFlag;
      if (given !== undefined) input[field.name] = typeof given === 'string' ? fromText(field, given) : given;
    }
    return input;
  };
}

function dashed({ name }: FieldInfo): string {
  return name.replaceAll('_', '-');
}

function helpFor({ description, choices, type, default: usual }: FieldInfo): string {
  const notes = [
    choices?.join(', '),
    type === 'json' ? 'JSON, a file of it, or - to read it from stdin' : undefined,
    usual === undefined || usual === false ? undefined : `default: ${JSON.stringify(usual)}`,
  ].filter(Boolean);
  return notes.length > 0 ? `${description} (${notes.join('; ')})` : description;
}

/** Each is optional to the parser, since it may come as a flag; the schema says what is missing. */
function argumentFor(field: FieldInfo): Argument {
  return new Argument(`[${field.name}${field.type === 'strings' ? '...' : ''}]`, helpFor(field));
}

function optionFor(field: FieldInfo): Option {
  const flag = `--${dashed(field)}`;
  if (field.type === 'boolean') return new Option(flag, helpFor(field));
  if (field.type !== 'strings')
    return new Option(`${flag} <${field.type === 'number' ? 'n' : 'value'}>`, helpFor(field));
  return new Option(`${flag} <value>`, `${helpFor(field)}; may be repeated`).argParser(collect);
}

function fromText(field: FieldInfo, text: string): unknown {
  if (field.type === 'number') {
    if (!/^-?\d+(\.\d+)?$/.test(text)) throw invalid(`--${dashed(field)} must be a number`);
    return Number(text);
  }
  if (field.type !== 'json') return text;
  return parseJson(/^\s*[[{]/.test(text) ? text : readText(text), field.name);
}

/** `-` is stdin. */
export function readText(file: string): string {
  try {
    return decodeText(readFileSync(file === '-' ? STDIN : file), 'it');
  } catch (error) {
    throw invalid(`cannot read ${file === '-' ? 'stdin' : file}: ${messageOf(error)}`);
  }
}
