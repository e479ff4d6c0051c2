/** How a trace's events, trees and attachments are stored: each without the passwords that are known. */
import { readFileSync, rmSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { redactSource, resourcesOf, type TraceElement, type TraceEvent, typedTexts } from '@paneproof/model';
import type { TraceWriter } from './writer.js';

/** Fields whose values are ours or are paths, and which a password such as `button` or `test` must not spoil. */
const STRUCTURE = new Set(
  `type format paneproof platform kind api status delivery code signal stream change state contentType
   location file resource tree role nativeRole states actions`.split(/\s+/),
);

export function redactEvent(event: TraceEvent): TraceEvent {
  if (event.type === 'output') return { ...event, text: typedTexts.redactOutput(event.text) };
  if (event.type === 'source') return { ...event, lines: redactSource(event.lines.join('\n'), typedTexts).split('\n') };
  return typedTexts.redactData(event, STRUCTURE);
}

export function storeTree(writer: TraceWriter, tree: TraceElement): string {
  return writer.store(gzipSync(JSON.stringify(typedTexts.redactData(tree, STRUCTURE))), 'json.gz');
}

export function storeAttachment(writer: TraceWriter, content: Buffer, contentType: string, extension: string): string {
  return writer.store(typedTexts.redactContent(content, contentType), extension);
}

/** Takes a password that has just become known out of what was written before, such as the source that holds it. */
export function scrub(writer: TraceWriter): void {
  const replacements = new Map<string, string>();
  const replace = (resource: string, store: (content: Buffer) => string): string => {
    const replacement = replacements.get(resource) ?? store(readFileSync(writer.pathOf(resource)));
    replacements.set(resource, replacement);
    return replacement;
  };
  const inUse = new Set<string>();
  writer.rewrite((old) => {
    const event = { ...redactEvent(old) };
    if (event.type === 'moment' && event.tree)
      event.tree = replace(event.tree, (content) => storeTree(writer, JSON.parse(gunzipSync(content).toString())));
    if (event.type === 'attachment') {
      const extension = event.resource.slice(event.resource.indexOf('.') + 1);
      event.resource = replace(event.resource, (content) =>
        storeAttachment(writer, content, event.contentType, extension),
      );
    }
    for (const resource of resourcesOf(event)) inUse.add(resource);
    return event;
  });
  for (const resource of replacements.keys()) if (!inUse.has(resource)) rmSync(writer.pathOf(resource));
}
