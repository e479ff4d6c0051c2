import { Host } from './host.js';

/** A host for each app, so that a frozen one holds up no other. They are used again, since one takes time to start. */
export class HostPool {
  readonly #all: Host[] = [];
  readonly #idle: Host[] = [];

  take(): Host {
    const host = this.#idle.pop() ?? new Host();
    if (!this.#all.includes(host)) this.#all.push(host);
    return host;
  }

  giveBack(host: Host): void {
    this.#idle.push(host);
  }

  async borrow<T>(work: (host: Host) => Promise<T>): Promise<T> {
    const host = this.take();
    try {
      return await work(host);
    } finally {
      this.giveBack(host);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#all.map((host) => host.close()));
  }
}
