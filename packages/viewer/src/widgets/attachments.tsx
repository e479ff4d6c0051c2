import { isPicture } from '../data/page.js';
import type { ReportAttachment } from '../data/report.js';
import { baseName, withoutColor } from './format.js';
import { type Comparison, Figure, ImageDiff } from './image-diff.js';
import { Warning } from './notes.js';

/** A text of more lines starts folded. */
const OPEN_LINES = 12;
export const COMPARED = /^(.*)-(expected|actual|diff)\.png$/;

/** Takes the pictures that belong to one comparison out of the attachments. */
export function groupAttachments(all: ReportAttachment[]): { comparisons: Comparison[]; others: ReportAttachment[] } {
  const groups: { name: string; parts: Map<string, ReportAttachment> }[] = [];
  for (const attachment of all) {
    const [, name, part] = (attachment.address && COMPARED.exec(attachment.name)) || [];
    if (name === undefined || part === undefined) continue;
    const group = groups.find((each) => each.name === name && !each.parts.has(part));
    if (group) group.parts.set(part, attachment);
    else groups.push({ name, parts: new Map([[part, attachment]]) });
  }
  const used = new Set<ReportAttachment>();
  const comparisons = groups.flatMap(({ name, parts }) => {
    const [expected, actual, diff] = ['expected', 'actual', 'diff'].map((part) => parts.get(part)?.address);
    if (!expected || !actual) return [];
    for (const part of parts.values()) used.add(part);
    return [{ name, expected, actual, diff }];
  });
  return { comparisons, others: all.filter((attachment) => !used.has(attachment)) };
}

export function Attachments({ attachments }: { attachments: ReportAttachment[] }) {
  const { comparisons, others } = groupAttachments(attachments);
  return (
    <div class="attachments">
      {comparisons.map((comparison) => (
        <ImageDiff key={comparison.actual} {...comparison} />
      ))}
      {others.map((attachment, index) => (
        <Attachment key={`${index} ${attachment.address}`} {...attachment} />
      ))}
    </div>
  );
}

function Attachment({ name, contentType, address, text, problem }: ReportAttachment) {
  // The browser adds the address's extension to a name that has none.
  const fileName = baseName(name);
  const lines = text?.split('\n').length ?? 0;
  return (
    <div class="attachment">
      <div class="attachment-head">
        <strong>{name}</strong>
        <span class="dim">{contentType}</span>
        {address && (
          <a href={address} download={fileName} aria-label={`Download ${name}`}>
            Download
          </a>
        )}
      </div>
      {problem && <Warning>{problem}</Warning>}
      {address && isPicture(contentType) && <Figure name={name} address={address} />}
      {text && (
        <details open={lines <= OPEN_LINES}>
          <summary>Text</summary>
          <pre>{withoutColor(text)}</pre>
        </details>
      )}
    </div>
  );
}
