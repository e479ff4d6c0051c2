import { gtk3 } from './gtk3.js';
import { qt } from './qt.js';
import { standard, type Toolkit } from './toolkit.js';

/** By the `ToolkitName` and `Version` that an app gives. */
export function toolkitNamed(name: string, version: string): Toolkit {
  if (name.toLowerCase() === 'gtk' && version.startsWith('3.')) return gtk3;
  if (name === 'Qt') return qt;
  return { ...standard, name };
}
