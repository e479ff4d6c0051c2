import type { LiveElement } from '@paneproof/model';
import type { UsedRow } from './schema.js';

/** What the engine has read of an app. The maps and sets go by elements' keys. */
export interface Survey {
  root: LiveElement;
  /** For the outermost elements of a tab's page, that tab's key. */
  pages: Map<string, string>;
  /** The tabs whose pages are not in the tree. */
  unreadTabs: Set<string>;
  /** For large containers, where the toolkit says. */
  selectedRows: Map<string, number[]>;
  /** For the large containers of which every row was read. */
  allRows: Map<string, LiveElement[]>;
  /** How often each field that is or was a password field has been typed into. */
  typed: ReadonlyMap<string, number>;
  /** What actions have done since the launch: to the rows of large containers, by scrolling, in ways that only the app knows, and in others. */
  used: {
    rows: ReadonlyMap<string, ReadonlyMap<UsedRow['row'], UsedRow>>;
    scrolls: ReadonlyMap<string, number>;
    commands: number;
    moves: number;
  };
  ignored: Set<string>;
}
