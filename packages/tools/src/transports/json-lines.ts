/** A request a line in, an envelope a line out, in the same order. */
import type { Readable, Writable } from 'node:stream';
import { invalid, isRecord, quoted } from '@paneproof/model';
import { type Envelope, failed } from '../reply.js';
import { parseJson, tooLarge } from '../request.js';
import type { Caller, Service } from '../workbench.js';
import { type Line, linesOf } from './lines.js';

const SHAPE = 'A request is { "id": 1, "command": "find", "input": { "selector": "button" } }.';

/** Resolves when the input has ended and all is answered. */
export async function serveJsonLines(
  service: Service,
  caller: Caller,
  input: Readable,
  output: Writable,
): Promise<void> {
  for await (const line of linesOf(input)) {
    const text = `${JSON.stringify(await answer(service, caller, line))}\n`;
    const failure = await new Promise((resolve) => output.write(text, resolve));
    // Nobody is left to see what further commands would do.
    if (failure) return;
  }
}

async function answer(service: Service, caller: Caller, line: Line): Promise<Envelope & { id: unknown }> {
  if (!('bytes' in line)) return { id: line.id, ...failed(tooLarge()).envelope };
  let id: unknown = null;
  try {
    const request = parseJson(line.bytes);
    if (!isRecord(request)) throw invalid(`the request is no JSON object. ${SHAPE}`);
    const { id: given = null, command, input, ...others } = request;
    if (typeof given === 'object' && given !== null) throw invalid('the id must be a string or a number');
    id = given;
    const [stray] = Object.keys(others);
    if (stray !== undefined) throw invalid(`a request has no field ${quoted(stray)}. ${SHAPE}`);
    return { id, ...(await service.handle(command, input, caller)).envelope };
  } catch (error) {
    return { id, ...failed(error).envelope };
  }
}
