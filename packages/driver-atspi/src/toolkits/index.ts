import type { Output } from '@paneproof/model';
import type { Launch, Toolkit } from '../atspi/toolkit.js';
import { hasLoaded } from '../processes/proc.js';
import { chromium } from './chromium/index.js';
import { gtk3 } from './gtk3/index.js';
import { gtk4 } from './gtk4/index.js';
import { java, swing } from './java/index.js';
import { libreoffice } from './libreoffice/index.js';
import { qt } from './qt.js';
import { qtOf } from './qt-quick/index.js';
import { standard } from './standard.js';
import { wx } from './wx.js';

/** By the `ToolkitName` that an app gives. */
const TOOLKITS = new Map([
  ['Qt', qt],
  ['Chromium', chromium],
  ['J2SE-access-bridge', java],
  ['Java', swing],
  ['VCL', libreoffice],
]);

export function toolkitNamed(name: string, version: string, pid: number): Toolkit {
  // LibreOffice gives the name of the toolkit that draws its windows.
  if (name === 'gtk' && version.startsWith('3.') && hasLoaded(pid, 'libvclplug_')) return libreoffice;
  if (name === 'gtk' && version.startsWith('3.') && hasLoaded(pid, 'libwx_gtk3')) return wx;
  if (name.toLowerCase() === 'gtk')
    return version.startsWith('3.') ? gtk3 : version.startsWith('4.') ? gtk4 : { ...standard, name };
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
