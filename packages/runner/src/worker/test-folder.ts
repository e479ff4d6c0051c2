/** The folder for the files of one attempt. */
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { invalid } from '@paneproof/model';
import { statsOf } from '@paneproof/state';
import type { FullProject } from '../config/types.js';
import { addToJournal } from '../journal.js';
import type { TestOrder } from '../protocol.js';
import { folderNameOf } from './paths.js';

export class TestFolder {
  /** It is made when a path inside it is first asked for. */
  readonly path: string;
  readonly #journal: string;

  /** All in the folder will count as the test's, so it takes a name that is free. */
  constructor(project: FullProject, order: TestOrder) {
    const usual = folderNameOf(project, order);
    let name = usual;
    for (let count = 2; statsOf(path.join(project.outputDir, name)); count++) name = `${usual}-${count}`;
    this.path = path.join(project.outputDir, name);
    this.#journal = path.join(project.outputDir, order.journal);
    addToJournal(this.#journal, { type: 'folder', name, inPlaceOf: name === usual ? undefined : usual });
  }

  pathInside(segments: string[]): string {
    const file = path.resolve(this.path, path.join(...segments));
    if (file !== this.path && !file.startsWith(this.path + path.sep))
      throw invalid(`outputPath: ${path.join(...segments)} lies outside the test's folder`);
    const name = path.relative(path.dirname(this.path), file).replaceAll(path.sep, '/');
    addToJournal(this.#journal, { type: 'path', name });
    mkdirSync(this.path, { recursive: true });
    return file;
  }
}
