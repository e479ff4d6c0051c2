import { type Command, Option } from 'commander';
import { JSON_OPTION, printResult } from './report.js';
import { collect, parseWholeNumber } from './values.js';

const collectIds = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(/[\s,]+/).filter(Boolean),
];

/** `launch` says whether the arguments hold `--`. */
export function addAuditCommand(program: Command, { json, launch }: { json: boolean; launch: boolean }): void {
  program
    .command('audit')
    .description('say what a keyboard or screen-reader user cannot do in an app, and how to fix it')
    .usage('[options] -- COMMAND... | --app NAME | FILE')
    .argument('[command...]', 'the app to launch, or a saved tree')
    .option('--app <name>', 'the name or process id of an app on the current desktop')
    .option('--keyboard', 'also walk each window with Tab; with --app, on your own screen')
    .option('--no-contrast', 'do not measure the contrast of text')
    .option('--include <selector>', 'audit only this element and what is inside it')
    .option('--exclude <selector>', 'leave out what matches, and what is inside it; may be repeated', collect)
    .option('--rules <ids>', 'run only these rules, separated by commas', collectIds)
    .option('--disable-rules <ids>', 'do not run these rules', collectIds)
    .option('--list-rules', 'print the rules, and audit nothing')
    .option('--baseline <file>', 'fail only on findings that are not in this file')
    .option('--update-baseline', 'write the findings into the baseline')
    .addOption(
      new Option('--format <format>', "the report's; by default text, or what the extension of --out says").choices([
        'text',
        'json',
        'sarif',
        'html',
      ]),
    )
    .option('--out <file>', 'write the report to this file, and print it as text')
    .option('--timeout <ms>', 'how long to wait for the app, and for the walk', parseWholeNumber)
    .option(...JSON_OPTION)
    .action(async (words, options) =>
      printResult(await (await import('./audit.js')).audit(words, { ...options, launch }), json),
    );
}
