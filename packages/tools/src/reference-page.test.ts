/** docs/commands.md, made from the table. */
import { expect, test } from 'vitest';
import { COMMON_FIELDS, type Command } from './command.js';
import { type FieldInfo, fieldsOf } from './reference.js';
import { COMMANDS } from './table.js';

const KINDS: Record<FieldInfo['type'], string> = {
  boolean: 'boolean',
  number: 'number',
  string: 'string',
  strings: 'strings',
  json: 'JSON',
};

const INTRODUCTION = `<!-- Made from the table in packages/tools. "npx vitest run reference-page -u" writes it anew. -->

# Command reference

[Scripts and agents](tools.md) shows how to use these. On the command line, the field \`max_depth\` is the flag
\`--max-depth\`, a list of strings is a flag that is repeated, and JSON is given as it is, as a file, or as \`-\` for stdin.
Required fields are in bold.`;

function referencePage(commands: readonly Command[]): string {
  const isCommon = ({ name }: FieldInfo): boolean => name in COMMON_FIELDS;
  const list = commands.map(({ name, summary }) => [`[\`${name}\`](#${name})`, summary]);
  const sections = commands.flatMap((command) => {
    const { name, summary, description, positionals = [], routes = [], mcpDefaults } = command;
    const words = positionals.map((word) => word.toUpperCase());
    const own = fieldsOf(command).filter((field) => !isCommon(field));
    return [
      `## ${name}`,
      `\`${['paneproof', name, ...words].join(' ')}\`: ${plain(summary)}.`,
      description && plain(description),
      own.length > 0 && fieldTable(own),
      mcpDefaults && `Over MCP the defaults are \`${JSON.stringify(mcpDefaults)}\`.`,
      ...routes.map((route) => `Over HTTP it is also \`POST ${route}\`.`),
    ];
  });
  const common = commands.slice(0, 1).flatMap(fieldsOf).filter(isCommon);
  const parts = [
    INTRODUCTION,
    table(['Command', 'Does'], list),
    'Every command takes:',
    fieldTable(common),
    ...sections,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function fieldTable(fields: FieldInfo[]): string {
  const rows = fields.map(({ name, type, description, choices, required, default: usual }) => {
    const meaning = [
      plain(description),
      choices && `: ${choices.map((choice) => `\`${choice}\``).join(', ')}`,
      usual !== undefined && `. Default: \`${usual}\``,
    ];
    return [required ? `**\`${name}\`**` : `\`${name}\``, KINDS[type], meaning.filter(Boolean).join('')];
  });
  return table(['Field', 'Type', 'Meaning'], rows);
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function plain(text: string): string {
  return text.replace(/[|*<]/g, '\\$&');
}

test('docs/commands.md is in step with the table', () =>
  expect(referencePage(COMMANDS)).toMatchFileSnapshot('../../../docs/commands.md'));

test('every field is described, and named as flags can be', () => {
  const fields = COMMANDS.flatMap((command) => fieldsOf(command).map((field) => ({ ...field, of: command.name })));

  expect(fields.filter(({ name, description }) => !description || !/^[a-z]+(_[a-z]+)*$/.test(name))).toEqual([]);
});
