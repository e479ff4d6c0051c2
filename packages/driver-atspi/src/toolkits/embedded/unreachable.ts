import { Accessible } from '../../atspi/accessible.js';
import { NATIVE_ROLES, StateSet } from '../../atspi/protocol.js';
import type { Toolkit } from '../../atspi/toolkit.js';
import type { Request } from '../../dbus/connection.js';
import { standard } from '../standard.js';

/** Stands for a tree whose process is not on the bus, so that its place does not look empty. */
class UnreachableTree extends Accessible {
  override async states(): Promise<StateSet> {
    return new StateSet([]).with({ visible: true, showing: true, enabled: true });
  }

  override async whyIncomplete(): Promise<string> {
    return 'another process draws it, which has ended or is not on the accessibility bus';
  }

  protected override async call({ member }: Request): Promise<unknown[] | undefined> {
    if (member === 'GetRole') return [NATIVE_ROLES.indexOf('embedded')];
    return member === 'GetChildren' ? [[]] : undefined;
  }

  protected override async send(): Promise<boolean> {
    return false;
  }
}

export const unreachable: Toolkit = { ...standard, Accessible: UnreachableTree };
