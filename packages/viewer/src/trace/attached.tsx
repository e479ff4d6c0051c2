import type { AttachmentEvent } from '@paneproof/model';
import { Attachments, COMPARED } from '../widgets/attachments.js';
import { useAsync } from '../widgets/use-async.js';
import type { Resources } from './resources.js';
import type { Step } from './timeline.js';

export function Attached({ events, resources }: { events: AttachmentEvent[]; resources: Resources }) {
  const load = () => Promise.all(events.map((event) => resources.attachment(event)));
  const { value } = useAsync(load, [events[0], resources]);
  return value && <Attachments attachments={value} />;
}

/** The pictures of the comparison that a step failed on, if it did. */
export function comparedBy(step: Step | undefined): AttachmentEvent[] {
  const pictures = step?.status === 'failed' ? step.attachments.filter(({ name }) => COMPARED.test(name)) : [];
  return pictures.length > 1 ? pictures : [];
}
