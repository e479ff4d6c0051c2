import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { invalid, messageOf } from '@paneproof/model';

/** `what` names the file in an error. */
export async function saveFile(file: string, content: string | Buffer, what: string): Promise<void> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, content);
  } catch (error) {
    throw invalid(`cannot write ${what} to ${file}: ${messageOf(error)}`, { cause: error });
  }
}
