/** Reads traces as docs/traces.md describes them, with none of the viewer's code. */
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { readTrace, type TraceEvent } from 'paneproof';
import { PNG } from 'pngjs';

type EventOf<Type> = Extract<TraceEvent, { type: Type }>;

export async function openTrace(dir: string) {
  const events: TraceEvent[] = [];
  for await (const event of readTrace(dir)) events.push(event);
  const all = <Type extends TraceEvent['type']>(type: Type) =>
    events.filter((event) => event.type === type) as EventOf<Type>[];
  const resource = (name: string) => readFile(path.join(dir, 'resources', name));

  return {
    events,
    all,
    resource,
    steps: all('step').map((step) => ({
      ...step,
      result: all('result').find((result) => result.step === step.step),
      before: all('moment').findLast(({ before }) => before === step.step),
      after: all('moment').find(({ after }) => after.includes(step.step)),
    })),
    output: (stream: string) =>
      all('output')
        .flatMap((event) => (event.stream === stream ? [event.text] : []))
        .join(''),
    sourceAt: ({ file, line }) =>
      all('source')
        .map((source) => (source.file === file ? source.lines[line - source.firstLine] : undefined))
        .findLast((text) => text !== undefined),
    async elementsOf(moment) {
      const flatten = (element) => [element, ...element.children.flatMap(flatten)];
      return flatten(JSON.parse(String(gunzipSync(await resource(moment.tree)))));
    },
    /** The pixels of an area of the screen, with the moment's layers drawn in order. */
    async pixelsOf(moment, area) {
      const pixels = Buffer.alloc(area.width * area.height * 4);
      for (const layer of moment.image) {
        const { data } = PNG.sync.read(await resource(layer.resource));
        for (let at = 0; at < area.width * area.height; at++) {
          const [x, y] = [area.x + (at % area.width) - layer.x, area.y + Math.floor(at / area.width) - layer.y];
          const from = (y * layer.width + x) * 4;
          if (x >= 0 && x < layer.width && y >= 0 && data[from + 3]) data.copy(pixels, at * 4, from, from + 4);
        }
      }
      return pixels;
    },
  };
}

/** The files under a folder, pictures aside, that hold this text, as it is or gzipped. */
export async function filesHolding(folder: string, text: string): Promise<string[]> {
  const holding: string[] = [];
  for (const name of await readdir(folder, { recursive: true })) {
    // Compressed pixels hold any short text by chance.
    if (name.endsWith('.png')) continue;
    const content = await readFile(path.join(folder, name)).catch(() => Buffer.alloc(0));
    if ((name.endsWith('.gz') ? gunzipSync(content) : content).includes(text)) holding.push(name);
  }
  return holding;
}
