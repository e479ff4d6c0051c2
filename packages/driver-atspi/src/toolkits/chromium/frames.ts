/** A frame may run in a process of its own, which can be frozen or late while the page around it answers. */
import { center, intersect } from '@paneproof/model';
import { type Accessible, Gone, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { frameAnswers, pageAnswers } from './hit-test.js';

/** The paths of the frames that the last read found, by their page's. To search a long page takes long. */
const known = new WeakMap<Peer, Map<string, string[]>>();

/** Whether the page and each frame that is known to show in it have answered in good time. */
export async function allAnswer(page: Accessible): Promise<boolean> {
  const paths = known.get(page.peer)?.get(page.path) ?? [];
  const frames = paths.flatMap((path) => page.childAt([page.peer.name, path]) ?? []);
  return (await pageAnswers(page)) && framesAnswer(page, frames);
}

/** Notes the page's frames. If a new one does not answer, the read must start again. */
export async function noteFrames(page: Accessible, frames: Accessible[]): Promise<void> {
  const pages = known.get(page.peer) ?? new Map<string, string[]>();
  const added = frames.filter(({ path }) => !pages.get(page.path)?.includes(path));
  const paths = frames.map(({ path }) => path);
  if (paths.length > 0) known.set(page.peer, pages.set(page.path, paths));
  else pages.delete(page.path);
  if (!(await framesAnswer(page, added))) throw new Gone();
}

async function framesAnswer(page: Accessible, frames: Accessible[]): Promise<boolean> {
  for (const frame of frames) {
    const [view, box, states] =
      (await unlessGone(Promise.all([page.extents(), frame.extents(), frame.states()]))) ?? [];
    const part = states?.has('showing') && view && box && intersect(box, view);
    if (part && !(await frameAnswers(page, center(part)))) return false;
  }
  return true;
}
