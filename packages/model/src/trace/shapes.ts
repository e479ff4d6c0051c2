import { RESOURCE_NAME, type TraceEvent } from './events.js';

type Shape = (value: unknown) => boolean;

const text: Shape = (value) => typeof value === 'string';
const number: Shape = Number.isFinite;
const resource: Shape = (value) => typeof value === 'string' && RESOURCE_NAME.test(value);
const maybe =
  (shape: Shape): Shape =>
  (value) =>
    value === undefined || shape(value);
const orNull =
  (shape: Shape): Shape =>
  (value) =>
    value === null || shape(value);
const list =
  (shape: Shape): Shape =>
  (value) =>
    Array.isArray(value) && value.every(shape);

function record(fields: Record<string, Shape>): Shape {
  const entries = Object.entries(fields);
  return (value) =>
    typeof value === 'object' && value !== null && entries.every(([name, shape]) => shape(Reflect.get(value, name)));
}

const timed = (fields: Record<string, Shape>): Shape => record({ time: number, ...fields });

const RECT = { x: number, y: number, width: number, height: number };
const location = maybe(record({ file: text, line: number, column: number }));

const SHAPES: Record<TraceEvent['type'], Shape> = {
  header: record({ version: number, paneproof: text, platform: text, startTime: number, title: maybe(text) }),
  app: timed({ app: number, name: text, pid: number }),
  exit: timed({ app: number, code: orNull(number), signal: orNull(text) }),
  step: timed({
    step: number,
    kind: text,
    api: text,
    title: text,
    selector: maybe(text),
    location,
    app: maybe(number),
  }),
  result: timed({
    step: number,
    status: text,
    log: list(text),
    target: maybe(record({ role: text, name: text, bounds: maybe(record(RECT)) })),
    delivery: maybe(text),
    point: maybe(record({ x: number, y: number })),
    error: maybe(record({ code: maybe(text), message: text })),
    assertion: maybe(record({ expected: maybe(text), received: text })),
    changes: maybe(list(record({ kind: text, target: text, property: maybe(text) }))),
  }),
  moment: timed({
    app: number,
    before: maybe(number),
    after: list(number),
    image: maybe(list(record({ ...RECT, resource }))),
    tree: maybe(resource),
    missing: maybe(text),
  }),
  output: timed({ app: number, stream: text, text }),
  window: timed({
    app: number,
    change: text,
    window: record({ id: number, title: text, kind: text, state: text, bounds: record(RECT) }),
  }),
  source: timed({ file: text, firstLine: number, lines: list(text) }),
  attachment: timed({ name: text, contentType: text, resource, step: maybe(number) }),
  error: timed({ message: text, location }),
  warning: timed({ message: text }),
  end: timed({ status: maybe(text) }),
};

/** Whether readers can rely on the value's fields. A type from a later release needs only its time. */
export function isTraceEvent(value: unknown): value is TraceEvent {
  if (!record({ type: text })(value)) return false;
  const { type } = value as TraceEvent;
  return (Object.hasOwn(SHAPES, type) ? SHAPES[type] : timed({}))(value);
}
