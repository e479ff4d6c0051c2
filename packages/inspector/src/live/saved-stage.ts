import path from 'node:path';
import { readSavedScreenshot, readSavedTree } from '@paneproof/api';
import { audit } from '@paneproof/audit';
import { type Element, unsupported } from '@paneproof/model';
import type { Command, Status } from '@paneproof/viewer';
import { decodePng } from '@paneproof/vision';
import { findingsOf } from './findings.js';
import { Stage } from './stage.js';

/** A saved tree, with its screenshot if it has one. */
export class SavedStage extends Stage {
  readonly #file: string;
  readonly #root: Element;
  readonly #problems: string[] = [];

  static async open(file: string): Promise<SavedStage> {
    return new SavedStage(file, await readSavedTree(file), await readSavedScreenshot(file));
  }

  private constructor(file: string, root: Element, png: Uint8Array | undefined) {
    super();
    this.#file = file;
    this.#root = root;
    this.showTree(root);
    if (png) this.#showScreenshot(png);
  }

  async run(command: Command): Promise<unknown> {
    if (command.type === 'audit') return findingsOf(await audit(this.#root));
    throw unsupported('A saved tree can only be read.');
  }

  protected describe(): Omit<Status, 'treeVersion'> {
    return { title: path.basename(this.#file), desktop: 'saved', problems: this.#problems };
  }

  /** The file does not say where on the screen it was taken, so it goes to the window of its size. */
  #showScreenshot(png: Uint8Array): void {
    try {
      const bitmap = decodePng(Buffer.from(png));
      const { bounds } =
        this.#root.children.find(({ bounds }) => bounds?.width === bitmap.width && bounds.height === bitmap.height) ??
        {};
      if (bounds) this.pictures.show({ ...bounds, ...bitmap });
      else this.#problems.push("The file's screenshot fits none of its windows, so it is not shown.");
    } catch {
      this.#problems.push("The file's screenshot is damaged.");
    }
  }
}
