import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { invalidFile, messageOf } from '@paneproof/model';
import type { FullConfig } from '../config/types.js';
import type { Run } from '../run/outcome.js';
import { withAnnotations } from './github.js';
import type { HtmlReporter } from './html.js';
import { jsonReport } from './json.js';
import { junitReport } from './junit.js';
import { ListReporter, printListing } from './list.js';

export interface Reporter {
  /** Before anything of the user's is printed. */
  onStart?(): void;
  /** The only reporter that follows the tests while they run. Absent if the list is not printed. */
  list?: ListReporter;
  onEnd(run: Run): Promise<void> | void;
}

const DOCUMENTS = { json: jsonReport, junit: junitReport };

/** The config's reporters as one. The terminal gets the list, unless a document is printed there. */
export async function createReporter(config: FullConfig, onlyListing: boolean): Promise<Reporter> {
  const names = config.reporter.map(([name]) => name);
  const documents = documentsOf(config);
  const printed = documents.filter(({ file }) => !file);
  if (onlyListing) {
    const asJson = printed.some(({ name }) => name === 'json');
    return { onEnd: asJson ? (run) => void process.stdout.write(jsonReport(run)) : printListing };
  }

  const list = printed.length === 0 || names.includes('list') ? new ListReporter(config) : undefined;
  const pages: HtmlReporter[] = [];
  // Loaded only where it is wanted, so that other runs start no later.
  for (const [name, options] of config.reporter)
    if (name === 'html') pages.push(new (await import('./html.js')).HtmlReporter(config, options));
  const reporter: Reporter = {
    list,
    async onEnd(run) {
      list?.onEnd(run);
      for (const { file, render } of documents) {
        if (file) save(file, render(run));
        else process.stdout.write(render(run));
      }
      for (const page of pages) await page.onEnd(run, printed.length > 0 ? process.stderr : process.stdout);
    },
  };
  return names.includes('github') ? withAnnotations(reporter) : reporter;
}

/** The files that the reporters write, apart from the HTML report's. */
export function reportFilesOf(config: FullConfig): string[] {
  return documentsOf(config).flatMap(({ file }) => (file ? [path.resolve(file)] : []));
}

function documentsOf(config: FullConfig) {
  return config.reporter.flatMap(([name, options]) => {
    if (name !== 'json' && name !== 'junit') return [];
    const file = process.env[`PANEPROOF_${name.toUpperCase()}_OUTPUT_FILE`] || options?.outputFile;
    return [{ name, file, render: DOCUMENTS[name] }];
  });
}

function save(file: string, content: string): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  } catch (error) {
    throw invalidFile(`cannot write the report ${file}: ${messageOf(error)}`);
  }
}
