import type { Output } from '@paneproof/model';
import { UNREACHABLE } from '../atspi/peer.js';
import type { Launch, Toolkit } from '../atspi/toolkit.js';
import { hasLoaded } from '../processes/proc.js';
import { chromium } from './chromium/index.js';
import { withSockets } from './embedded/sockets.js';
import { unreachable } from './embedded/unreachable.js';
import { gecko } from './gecko/index.js';
import { gtk3 } from './gtk3/index.js';
import { gtk4 } from './gtk4/index.js';
import { java, swing } from './java/index.js';
import { libreoffice } from './libreoffice/index.js';
import { qt } from './qt.js';
import { qtOf } from './qt-quick/index.js';
import { standard } from './standard.js';
import { hidingPages, hostingPages } from './webkit/hosts.js';
import { webkit } from './webkit/index.js';
import { wx } from './wx/index.js';

/** By the `ToolkitName` that an app gives. */
const TOOLKITS = new Map<string, Toolkit>([
  ['Qt', qt],
  ['Chromium', chromium],
  ['Gecko', gecko],
  ['J2SE-access-bridge', java],
  ['Java', swing],
  ['VCL', libreoffice],
  ['WebKitGTK', webkit],
  [UNREACHABLE, unreachable],
]);

export function toolkitNamed(name: string, version: string, pid: number): Toolkit {
  // LibreOffice gives the name of the toolkit that draws its windows.
  if (name === 'gtk' && version.startsWith('3.') && hasLoaded(pid, 'libvclplug_')) return libreoffice;
  if (name.toLowerCase() === 'gtk' && version.startsWith('3.')) {
    const toolkit = withSockets(hasLoaded(pid, 'libwx_gtk3') ? wx : gtk3);
    return hasLoaded(pid, 'libwebkit2gtk') ? hostingPages(toolkit) : toolkit;
  }
  if (name.toLowerCase() === 'gtk' && version.startsWith('4.')) return hidingPages(gtk4);
  if (name === 'Qt') return qtOf(pid);
  return TOOLKITS.get(name) ?? { ...standard, name };
}

/** The launch, with whatever each toolkit needs to expose its tree. */
export function withAccessibility(launch: Launch): Launch {
  return [gtk4, ...TOOLKITS.values()].reduce(
    (prepared, toolkit) => toolkit.prepareLaunch?.(prepared) ?? prepared,
    launch,
  );
}

/** What to do, where this output shows that turning accessibility on has broken the launch. */
export function adviceOn(output: Output): string[] {
  return [...TOOLKITS.values()].flatMap((toolkit) => toolkit.launchAdvice?.(output) ?? []);
}
