import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type App, appsOf, type Desktop } from '@paneproof/engine';
import { ignoreError, messageOf, printOutline, typedTexts } from '@paneproof/model';

/** Where a runner keeps a test's files, and how it puts one in its report. */
export interface ArtifactSink {
  outputPath(name: string): string;
  attach(name: string, file: { path: string; contentType: string }): Promise<void> | void;
}

/** Each app may be frozen, and the test has failed already. */
const TIMEOUT = { timeout: 2000 };

/** Attaches a screenshot, the tree and the output of each app. What cannot be had is said in its place. */
export async function attachArtifacts(desktop: Desktop, sink: ArtifactSink): Promise<void> {
  const apps = appsOf(desktop).filter(({ closed }, _, all) => !closed || all.every((each) => each.closed));
  for (const [index, { name, app }] of apps.entries()) {
    const prefix = apps.length > 1 ? `${index + 1}-${path.basename(name).replace(/[^\w.-]/g, '_')}-` : '';
    const attach = async (
      title: string,
      extension: string,
      contentType: string,
      content: string | Buffer,
    ): Promise<void> => {
      const file = sink.outputPath(`${prefix}${title}.${extension}`);
      await writeFile(file, typeof content === 'string' ? typedTexts.redactOutput(content) : content);
      await sink.attach(prefix + title, { path: file, contentType });
    };
    const [screenshot, tree] = await Promise.all([
      app.screenshot(TIMEOUT).catch(ignoreError('taking a screenshot of the failure')),
      describeTree(app),
    ]);
    if (screenshot) await attach('app-screenshot', 'png', 'image/png', screenshot);
    await attach('app-tree', 'txt', 'text/plain', tree);
    const output = Object.entries(app.output()).flatMap(([stream, text]) =>
      text ? [`--- ${stream} ---\n${text}`] : [],
    );
    await attach('app-output', 'txt', 'text/plain', output.join('\n') || 'The app printed nothing.\n');
  }
}

async function describeTree(app: App): Promise<string> {
  try {
    return printOutline(await app.tree(TIMEOUT)) || 'The app shows no window.\n';
  } catch (error) {
    return `No tree: ${messageOf(error)}\n`;
  }
}
