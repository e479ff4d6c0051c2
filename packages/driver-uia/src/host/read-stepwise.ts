/** Where UI Automation refuses to cache a subtree: a call for each element, and Win32 for the child windows. */
import { flatten } from '@paneproof/model';
import { controlOf } from '../classic/controls.js';
import { controlsIn, describeWindow, readThroughWin32 } from '../classic/read-window.js';
import { uiautomationcore, user32 } from '../native/ffi.js';
import { unless } from '../native/hresult.js';
import type { UiaNode } from '../tree/node.js';
import type { Reading } from './reading.js';

/** `node` has just been read, without its children. */
export function readStepwise(reading: Reading, node: UiaNode): UiaNode {
  const walked = node.classic ? [] : walkChildren(reading, node);
  const hwnd = node.properties.NativeWindowHandle;
  const known = new Set(walked.flatMap(flatten).map(({ properties }) => properties.NativeWindowHandle));
  const windows = hwnd ? controlsIn(hwnd, reading.hidden).filter((child) => !known.has(child)) : [];
  return {
    ...node,
    children: [...node.children, ...walked, ...windows.flatMap((child) => readChildWindow(reading, child) ?? [])],
  };
}

function walkChildren(reading: Reading, { key }: UiaNode): UiaNode[] {
  const { walker } = reading.automation;
  using parent = reading.store.require(key);
  const children: UiaNode[] = [];
  for (
    let next = unless(['unsupported'], () => walker.find('GetFirstChildElementBuildCache', parent, reading.alone.com));
    next;
  ) {
    using element = next;
    if (!reading.isTopLevel(element))
      children.push(readStepwise(reading, reading.adopt(element, `${key}/${children.length}`)));
    next = walker.find('GetNextSiblingElementBuildCache', element, reading.alone.com);
  }
  return children;
}

function readChildWindow(reading: Reading, hwnd: number): UiaNode | undefined {
  // UI Automation has no elements for hidden windows.
  if (!user32.IsWindowVisible(hwnd)) return readThroughWin32(hwnd, reading.facets, reading.hidden);
  // A stock control has nothing to tell that its messages do not, and they are many times quicker.
  if (controlOf(hwnd) && !uiautomationcore.UiaHasServerSideProvider(hwnd)) {
    return readStepwise(reading, describeWindow(hwnd, reading.facets));
  }
  using element = reading.automation.com.find('ElementFromHandle', hwnd);
  return element && readStepwise(reading, reading.fetch(element, '', { whole: false }));
}
