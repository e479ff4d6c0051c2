/** Where UI Automation refuses to cache a subtree: a call for each element, and Win32 for the child windows. */
import { flatten } from '@paneproof/model';
import { controlOf } from '../classic/controls.js';
import { controlsIn, describeWindow, readThroughWin32 } from '../classic/read-window.js';
import { uiautomationcore, user32 } from '../native/ffi.js';
import { unless } from '../native/hresult.js';
import type { UiaNode } from '../tree/node.js';
import type { Reading } from './reading.js';
import { Walk } from './walk.js';

/** `node` has just been read, without its children. */
export function readStepwise(reading: Reading, node: UiaNode, walk = new Walk()): UiaNode {
  walk.meet(node);
  const walked = node.classic ? [] : walkChildren(reading, node, walk);
  const hwnd = node.properties.NativeWindowHandle;
  const known = new Set(walked.flatMap(flatten).map(({ properties }) => properties.NativeWindowHandle));
  const windows = hwnd ? controlsIn(hwnd, reading.hidden).filter((child) => !known.has(child)) : [];
  return {
    ...node,
    children: [
      ...node.children,
      ...walked,
      ...windows.flatMap((child) => readChildWindow(reading, child, walk.down()) ?? []),
    ],
  };
}

function walkChildren(reading: Reading, { key }: UiaNode, walk: Walk): UiaNode[] {
  const { walker } = reading.automation;
  using parent = reading.store.require(key);
  const children: UiaNode[] = [];
  const siblings = new Walk();
  let place = 0;
  for (
    let next = unless(['unsupported'], () => walker.find('GetFirstChildElementBuildCache', parent, reading.alone.com));
    next;
  ) {
    using element = next;
    const child = reading.adopt(element, `${key}/${place++}`);
    if (!siblings.meet(child)) break;
    if (!reading.isTopLevel(element) && walk.meet(child)) children.push(readStepwise(reading, child, walk.down()));
    next = walker.find('GetNextSiblingElementBuildCache', element, reading.alone.com);
  }
  return children;
}

function readChildWindow(reading: Reading, hwnd: number, walk: Walk): UiaNode | undefined {
  // UI Automation has no elements for hidden windows.
  if (!user32.IsWindowVisible(hwnd)) return readThroughWin32(hwnd, reading.facets, reading.hidden);
  // A stock control has nothing to tell that its messages do not, and they are many times quicker.
  if (controlOf(hwnd) && !uiautomationcore.UiaHasServerSideProvider(hwnd)) {
    return readStepwise(reading, describeWindow(hwnd, reading.facets), walk);
  }
  using element = reading.automation.com.find('ElementFromHandle', hwnd);
  return element && readStepwise(reading, reading.fetch(element, '', { whole: false }), walk);
}
