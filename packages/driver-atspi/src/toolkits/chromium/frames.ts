/** A frame may run in a process of its own, which can be frozen or late while the page around it answers. */
import { center, intersect } from '@paneproof/model';
import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import { frameAnswers, pageAnswers } from './hit-test.js';
import { withRoles } from './search.js';

/** Whether the page and each frame that shows in it have answered in good time. */
export async function allAnswer(page: Accessible): Promise<boolean> {
  if (!(await pageAnswers(page))) return false;
  for (const frame of await withRoles(page, ['internal frame'])) {
    const [view, box, states] =
      (await unlessGone(Promise.all([page.extents(), frame.extents(), frame.states()]))) ?? [];
    const part = states?.has('showing') && view && box && intersect(box, view);
    if (part && !(await frameAnswers(page, center(part)))) return false;
  }
  return true;
}
