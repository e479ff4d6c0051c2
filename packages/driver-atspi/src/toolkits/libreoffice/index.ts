import path from 'node:path';
import type { Launch, Toolkit } from '../../atspi/toolkit.js';
import { gtk3 } from '../gtk3/index.js';
import { OfficeAccessible } from './accessible.js';
import { performOnSheet } from './sheet.js';

/** The commands that start it, as Debian and its makers name them. */
const COMMANDS = /^(soffice|libreoffice[\d.]*|lo(base|calc|draw|impress|math|web|writer))$/;

/** LibreOffice's own widgets and documents, in windows of GTK 3. */
export const libreoffice: Toolkit = {
  ...gtk3,
  name: 'VCL',
  Accessible: OfficeAccessible,
  prepareLaunch,
  hasNoPlace: undefined,
  currentItemClaimsFocus: true,
  cellsAreSnapshots: true,
  whyTextIsUnknown: async (node) => (node instanceof OfficeAccessible ? node.whyTextIsUnknown() : undefined),
  perform: performOnSheet,
  adjustStates(states, role, native) {
    gtk3.adjustStates(states, role, native);
    if (role === 'cell' && native.has('read only')) states.add('readonly');
  },
  async visibility(node) {
    // GTK draws the menu bar, and LibreOffice's own copy of it stays in the tree without a height.
    if ((await node.role()) === 'menu bar' && (await node.extents())?.height === 0) return 'hidden';
    return gtk3.visibility(node);
  },
};

/** Only the GTK 3 plug-in has a tree. The splash is another program's, and would end the launch seconds too early. */
function prepareLaunch(launch: Launch): Launch {
  return {
    ...launch,
    env: { SAL_USE_VCLPLUGIN: 'gtk3', ...launch.env },
    args: COMMANDS.test(path.basename(launch.command)) ? ['--nologo', ...launch.args] : launch.args,
  };
}
