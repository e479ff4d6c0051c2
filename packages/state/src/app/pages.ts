/** Where a control stands among the tabs of its window. */
import type { ControlState, ItemState, Page, WindowState } from './schema.js';

/** The tabs that lead to the control, from the outside in. */
export function pagesTo({ controls }: WindowState, control: ControlState): Page[] {
  const pages: Page[] = [];
  // The limit is for a stored state whose pages go in a circle.
  for (let { page } = control; page && pages.length < controls.length; page = controls[page.control]?.page)
    pages.unshift(page);
  return pages;
}

export function tabAt({ controls }: WindowState, { control, item }: Page): ItemState | undefined {
  return controls[control]?.content?.items[item];
}

export function currentTab(tablist: ControlState | undefined): number | undefined {
  return tablist?.content?.selected[0]?.row;
}

/** Whether it is on another tab or in a minimised window, so that it is not known whether it would show. */
export function isAway(window: WindowState, control: ControlState): boolean {
  const isBehind = (page: Page): boolean => currentTab(window.controls[page.control]) !== page.item;
  return window.state === 'minimized' || pagesTo(window, control).some(isBehind);
}
