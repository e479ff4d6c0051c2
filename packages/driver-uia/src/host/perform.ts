import type { Command } from '@paneproof/model';
import type { UiaNode } from '../tree/node.js';
import { Action } from './action.js';
import type { Blockage } from './blockage.js';
import type { Reading } from './reading.js';
import { winForms } from './toolkits/winforms.js';
import { xaml } from './toolkits/xaml.js';

const TOOLKITS = [xaml, winForms];

/** Carries out a command, with whatever the node's toolkit needs around it. False if the node offers no way. */
export function perform(reading: Reading, blockage: Blockage, node: UiaNode, command: Command): Promise<boolean> {
  const action = new Action(reading, blockage, node, command);
  return TOOLKITS.find(({ applies }) => applies(action))?.perform(action) ?? action.send(node, command);
}
