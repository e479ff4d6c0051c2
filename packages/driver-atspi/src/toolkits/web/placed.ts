import type { Rect } from '@paneproof/model';
import { Accessible, Gone } from '../../atspi/accessible.js';
import type { Interface, NativeRole, StateSet } from '../../atspi/protocol.js';

type Finder = (parent: Accessible) => Promise<Accessible | undefined>;

/** The object that the app knows. */
export function realObject(node: Accessible): Promise<Accessible> {
  return node instanceof Placed ? node.real() : Promise.resolve(node);
}

/**
 * An item of a virtual list, or a part of one, known by its place. The page destroys or reuses the real object when it
 * scrolls, so that is looked up for each read, and answers every question.
 */
export class Placed extends Accessible {
  readonly #place: string;
  readonly #find: Finder;

  constructor(
    override readonly parent: Accessible,
    place: string,
    find: Finder,
  ) {
    super(parent.peer, `${parent.path}/${place}`, parent, parent.signal);
    this.#place = place;
    this.#find = find;
  }

  real(): Promise<Accessible> {
    return this.once(Placed, async () => {
      const real = await this.#find(await realObject(this.parent));
      if (!real) throw new Gone();
      return real;
    });
  }

  override children(): Promise<Accessible[]> {
    return this.once('children', async () =>
      (await (await this.real()).children()).map(
        (_, at) => new Placed(this, String(at), async (parent) => (await parent.children())[at]),
      ),
    );
  }

  override renew(...how: Parameters<Accessible['renew']>): Accessible {
    return new Placed(this.parent.renew(...how), this.#place, this.#find);
  }

  override async role(): Promise<NativeRole> {
    return (await this.real()).role();
  }

  override async states(): Promise<StateSet> {
    return (await this.real()).states();
  }

  override async name(): Promise<string> {
    return (await this.real()).name();
  }

  override async childCount(): Promise<number> {
    return (await this.real()).childCount();
  }

  override async textLength(): Promise<number | undefined> {
    return (await this.real()).textLength();
  }

  override async implements(name: Interface): Promise<boolean> {
    return (await this.real()).implements(name);
  }

  override async related(...types: number[]): Promise<Accessible[]> {
    return (await this.real()).related(...types);
  }

  override async extents(): Promise<Rect | undefined> {
    return (await this.real()).extents();
  }

  override async bounds(): Promise<Rect | undefined> {
    return (await this.real()).bounds();
  }

  override async ask<T>(...question: Parameters<Accessible['ask']>): Promise<T | undefined> {
    return (await this.real()).ask<T>(...question);
  }

  override async askAll(...question: Parameters<Accessible['askAll']>): Promise<unknown[] | undefined> {
    return (await this.real()).askAll(...question);
  }

  override async property<T>(on: Interface, name: string): Promise<T | undefined> {
    return (await this.real()).property<T>(on, name);
  }

  override async command(...request: Parameters<Accessible['command']>): Promise<boolean> {
    return (await this.real()).command(...request);
  }

  override async setCurrentValue(value: number): Promise<boolean> {
    return (await this.real()).setCurrentValue(value);
  }
}
