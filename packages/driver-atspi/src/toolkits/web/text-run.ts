import { Accessible, Gone } from '../../atspi/accessible.js';
import { INTERFACE_PREFIX, NATIVE_ROLES, SCREEN_COORDINATES } from '../../atspi/protocol.js';
import type { Request } from '../../dbus/connection.js';

/** A stretch of an object's text, with its offsets there. */
export interface Run {
  text: string;
  start: number;
  end: number;
}

/** An object whose own text lies between its children. */
export type RunHolder = Accessible & { runs(): Promise<Run[]> };

/** What a run takes from the object that holds it. */
const NOT_INHERITED = {
  editable: false,
  focusable: false,
  focused: false,
  selectable: false,
  selected: false,
  checked: false,
  pressed: false,
  indeterminate: false,
  expandable: false,
  expanded: false,
  modal: false,
  busy: false,
  required: false,
  'invalid entry': false,
  'manages descendants': false,
};

/** Text that the engine gives no object, as the object that Chromium would give it. It answers in the app's place. */
export class TextRun extends Accessible {
  readonly #index: number;

  constructor(
    override readonly parent: RunHolder,
    index: number,
  ) {
    super(parent.peer, `${parent.path}/text${index}`, parent, parent.signal);
    this.#index = index;
  }

  override async states(): ReturnType<Accessible['states']> {
    const [states] = await Promise.all([this.parent.states(), this.#run()]);
    return states.with(NOT_INHERITED);
  }

  override bounds(): ReturnType<Accessible['bounds']> {
    return this.parent.peer.toolkit.Accessible?.prototype.bounds.call(this) ?? super.bounds();
  }

  override renew(...how: Parameters<Accessible['renew']>): Accessible {
    return new TextRun(this.parent.renew(...how) as RunHolder, this.#index);
  }

  protected override async call({ member, body = [] }: Request): Promise<unknown[] | undefined> {
    const { text, start, end } = await this.#run();
    // A property's name comes after its interface's.
    switch (member === 'Get' ? body[1] : member) {
      case 'GetRole':
        return [NATIVE_ROLES.indexOf('static')];
      case 'GetInterfaces':
        return [['Accessible', 'Component'].map((name) => INTERFACE_PREFIX + name)];
      case 'Name':
        return [text];
      case 'GetChildren':
        return [[]];
      case 'Parent':
        return [[this.peer.name, this.parent.path]];
      case 'GetExtents': {
        const box = await this.parent.askAll('Text', 'GetRangeExtents', 'iiu', start, end, SCREEN_COORDINATES);
        const [, , width = 0, height = 0] = (box ?? []) as number[];
        return width > 0 && height > 0 ? [box] : undefined;
      }
      default:
        return undefined;
    }
  }

  protected override async send({ member, body = [] }: Request): Promise<boolean> {
    if (member !== 'ScrollTo') return false;
    const { start, end } = await this.#run();
    return this.parent.command('Text', 'ScrollSubstringTo', 'iiu', start, end, body[0]);
  }

  async #run(): Promise<Run> {
    const run = (await this.parent.runs())[this.#index];
    if (!run) throw new Gone();
    return run;
  }
}
