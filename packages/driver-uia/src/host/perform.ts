import type { Command } from '@paneproof/model';
import { WM_MDIACTIVATE } from '../bindings/messages.js';
import { post } from '../classic/messages.js';
import type { UiaNode } from '../tree/node.js';
import { classOf, parentOf } from '../win32/hwnd.js';
import { Action } from './action.js';
import type { Blockage } from './blockage.js';
import type { Reading } from './reading.js';
import { winForms } from './toolkits/winforms.js';
import { xaml } from './toolkits/xaml.js';

const TOOLKITS = [xaml, winForms];

/** Carries out a command, with whatever the node's toolkit needs around it. False if the node offers no way. */
export async function perform(reading: Reading, blockage: Blockage, node: UiaNode, command: Command): Promise<boolean> {
  const action = new Action(reading, blockage, node, command);
  const hwnd = node.properties.NativeWindowHandle;
  // Taking the focus does not bring an MDI child to the front.
  if (command.type === 'focus' && hwnd && /MDIClient/i.test(classOf(parentOf(hwnd))))
    return post(parentOf(hwnd), WM_MDIACTIVATE, hwnd, 0);
  return TOOLKITS.find(({ applies }) => applies(action))?.perform(action) ?? action.send(node, command);
}
