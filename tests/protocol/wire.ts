/** Puts a wire between the engine and a driver. Every call, result and event crosses it as JSON text and byte buffers. */
import { setMaxListeners } from 'node:events';
import { MessageChannel } from 'node:worker_threads';
import { PaneproofError } from 'paneproof';

/** The fields of `Driver` that hold more methods. */
const GROUPS = ['input', 'clipboard', 'notifications', 'registry'];
const FIELDS = ['isPrivate', 'home', 'env', 'pid', 'hasActions'];

/** Throws on anything that JSON would change without a word. */
function encode(message) {
  const buffers = [];
  const json = JSON.stringify(message, function (key) {
    const value = this[key];
    if (value instanceof Uint8Array) return { $bytes: buffers.push(new Uint8Array(value)) - 1 };
    // A launch removes a variable in this way, and arguments keep their places.
    if (value === undefined) return { $undefined: true };
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    const isPlain = isObject
      ? Object.getPrototypeOf(value) === Object.prototype
      : typeof value !== 'function' && (typeof value !== 'number' || Number.isFinite(value));
    if (!isPlain) throw new TypeError(`"${key}" is not plain data: ${value}`);
    return value;
  });
  return { json, buffers };
}

function decode({ json, buffers }) {
  const revive = (value) => {
    if (typeof value !== 'object' || value === null) return value;
    if (value.$undefined) return undefined;
    if ('$bytes' in value) return Buffer.from(buffers[value.$bytes].buffer);
    for (const key of Object.keys(value)) value[key] = revive(value[key]);
    return value;
  };
  return revive(JSON.parse(json));
}

function endOf(port, receive) {
  port.on('message', (packet) => receive(decode(packet)));
  return (message) => port.postMessage(encode(message));
}

const plainError = ({ code, message, retry }) => ({ code, message, retry });
const errorOf = ({ code, message, retry }) =>
  code ? new PaneproofError(code, message, { retry }) : new Error(message);

function serve(platform, port) {
  const objects = [{ open: (options) => platform.open(options, (event) => send({ event })) }];
  const signals = new Map();
  const describe = (object) => {
    const names = [object, Object.getPrototypeOf(object)].flatMap((each) =>
      each === Object.prototype ? [] : Object.getOwnPropertyNames(each),
    );
    return {
      id: objects.push(object) - 1,
      methods: names.filter((name) => name !== 'constructor' && typeof object[name] === 'function'),
      fields: Object.fromEntries(FIELDS.filter((name) => name in object).map((name) => [name, object[name]])),
      groups: GROUPS.filter((name) => object[name]).map((name) => [name, describe(object[name])]),
    };
  };
  const signalFor = (id) => {
    if (!signals.has(id)) {
      signals.set(id, new AbortController());
      setMaxListeners(0, signals.get(id).signal);
    }
    return signals.get(id).signal;
  };
  const send = endOf(port, async ({ id, object, method, args, abort, reason }) => {
    if (abort) {
      signals.get(abort)?.abort(errorOf(reason));
      return signals.delete(abort);
    }
    try {
      const value = await objects[object][method](
        ...args.map((each) => (each?.$signal ? signalFor(each.$signal) : each)),
      );
      send(['open', 'launch', 'attach'].includes(method) ? { id, made: describe(value) } : { id, value });
    } catch (error) {
      send({ id, error: plainError(error) });
    }
  });
}

/** The platform's `open`, through a wire. */
export async function openThroughWire(platform, options, emit) {
  const { port1, port2 } = new MessageChannel();
  serve(platform, port2);
  const pending = new Map();
  const signalIds = new WeakMap();
  let lastId = 0;
  const send = endOf(port1, (message) => (message.event ? emit(message.event) : pending.get(message.id)(message)));
  const idOf = (signal) => {
    if (!signalIds.has(signal)) {
      const abort = ++lastId;
      signalIds.set(signal, abort);
      signal.addEventListener('abort', () => send({ abort, reason: { message: signal.reason.message } }));
    }
    return signalIds.get(signal);
  };
  const call = async (object, method, ...given) => {
    const signal = given.find((each) => each instanceof AbortSignal);
    signal?.throwIfAborted();
    const id = ++lastId;
    send({
      id,
      object,
      method,
      args: given.map((each) => (each && each === signal ? { $signal: idOf(signal) } : each)),
    });
    const { value, made, error } = await new Promise((resolve) => pending.set(id, resolve));
    pending.delete(id);
    if (error) throw signal?.aborted ? signal.reason : errorOf(error);
    return made ? stubOf(made) : value;
  };
  const stubOf = ({ id, methods, fields, groups }) => ({
    ...fields,
    ...Object.fromEntries(methods.map((method) => [method, (...args) => call(id, method, ...args)])),
    ...Object.fromEntries(groups.map(([name, group]) => [name, stubOf(group)])),
  });
  const driver = await call(0, 'open', options);
  return { ...driver, close: () => driver.close().finally(() => port1.close()) };
}
