import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import type { Message } from 'dbus-native';

const { marshall } = createRequire(import.meta.url)('dbus-native/lib/message.js') as {
  marshall(message: Message): Buffer;
};

const SERIAL_AT = 8;
/** The path is the first header field: after 16 fixed bytes, its code, its signature and its length. */
const PATH_AT = 24;
const OBJECT_PATH = /^(?:\/\w+)+$/;
/** Calls with arguments that vary, such as a cell's place, would fill it without end. */
const MOST_TEMPLATES = 1000;

/**
 * Sends the messages of one turn of the event loop in one write. A read asks thousands of objects the same few
 * questions, and marshalling each cost more than the app's answer; so a message is a copy of an earlier one with
 * another path and serial.
 */
export class Outbox {
  readonly #socket: Socket;
  readonly #templates = new Map<string, Buffer>();
  #queue: { template: Buffer; path: string; serial: number }[] = [];
  #isOpen = false;

  constructor(socket: Socket) {
    this.#socket = socket;
  }

  /** Nothing is written until the handshake is over. */
  open(): void {
    this.#isOpen = true;
    this.#flush();
  }

  /** Throws if the message cannot be marshalled. */
  send(message: Message, flags: number, serial: number): void {
    const { path = '' } = message;
    if (this.#queue.push({ template: this.#templateOf(message, flags), path, serial }) === 1)
      process.nextTick(() => this.#flush());
  }

  #templateOf(message: Message, flags: number): Buffer {
    const { destination, path = '', interface: name, member, signature, body = [] } = message;
    // Only a property's name is a text that comes again. Any other is the user's, and is not kept.
    const isPlain = OBJECT_PATH.test(path) && body.every((value) => typeof value === 'number' || member === 'Get');
    const key = `${destination} ${path.length} ${name} ${member} ${flags} ${signature} ${isPlain && body.join('\0')}`;
    const known = isPlain && this.#templates.get(key);
    if (known) return known;
    const template = marshall({ ...message, flags, serial: 1 });
    if (this.#templates.size >= MOST_TEMPLATES) this.#templates.clear();
    if (isPlain) this.#templates.set(key, template);
    return template;
  }

  #flush(): void {
    const queue = this.#queue;
    if (!this.#isOpen || queue.length === 0 || this.#socket.destroyed) return;
    this.#queue = [];
    const bytes = Buffer.allocUnsafe(queue.reduce((sum, { template }) => sum + template.length, 0));
    let at = 0;
    for (const { template, path, serial } of queue) {
      bytes.set(template, at);
      bytes.writeUInt32LE(serial, at + SERIAL_AT);
      bytes.write(path, at + PATH_AT, 'latin1');
      at += template.length;
    }
    this.#socket.write(bytes);
  }
}
