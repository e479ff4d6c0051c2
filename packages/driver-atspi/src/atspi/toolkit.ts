import type { Command, Cover, InputHints, Key, LiveElement, Output, Point, Rect, Role, State } from '@paneproof/model';
import type { Grid } from '../tree/grid.js';
import type { XWindow } from '../x11/windows.js';
import type { Accessible } from './accessible.js';
import type { Peer } from './peer.js';
import type { NativeRole, StateSet } from './protocol.js';

export type Visibility = 'shown' | 'offscreen' | 'hidden';

/** A program that is about to be started, with its whole environment. */
export interface Launch {
  command: string;
  args: readonly string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** For files that the program is to be given. It lasts as long as the desktop, and is outside the home folder. */
  folder: string;
}

/** A link that is a run of a text's characters. */
export interface TextLink {
  start: number;
  end: number;
  url: string | undefined;
}

/** Sends keys to the window, and lets the app catch up. `whileDown` runs before each of them comes up. */
export type SendKeys = (keys: string | Key[], whileDown?: () => Promise<void>) => Promise<void>;
/** Runs `use` while the object has the focus, also in a background window. False if it does not take the focus. */
export type WithFocus = (node: Accessible, use: (send: SendKeys) => Promise<void>) => Promise<boolean>;

/** Where toolkits differ. Each has one file or folder in toolkits/, which overrides what it must of `standard`. */
export interface Toolkit {
  // Starting, and keeping in step

  /** An element's `framework`. */
  name: string;
  /** Turns the toolkit's accessibility on. It sees every launch, and must leave other programs as they are. */
  prepareLaunch?(launch: Launch): Launch;
  /** What to do, where the output of a launch that failed shows that `prepareLaunch` was the cause. */
  launchAdvice?(output: Output): string | undefined;
  /** Resolves when the process shows all that it has handled, where an answer alone does not prove that. */
  settle?(peer: Peer, signal: AbortSignal): Promise<void>;
  /** Where the app answers from a copy of its tree: resolves once that is fresh, and never while its source is frozen. */
  catchUp?(peer: Peer, signal: AbortSignal): Promise<void>;

  // What an object is

  /** A subclass that corrects what the toolkit says of an object, so that all else can take it for a standard one. */
  Accessible?: typeof Accessible;
  visibility(node: Accessible): Promise<Visibility>;
  /** Whether the object, with all that is in it, is left out of the tree. */
  isNoise?(node: Accessible): Promise<boolean>;
  /** The name without the toolkit's noise. It is always a part of the given one. */
  cleanName(name: string, role: Role): string;
  /** The roles whose name is only ever a label for accessibility, and never the text that they show. */
  namesUnshown?: ReadonlySet<NativeRole>;
  /** Corrects the states that the usual mapping gave. */
  adjustStates(states: Set<State>, role: Role, native: StateSet): void;
  /** The states that an object of this role may be in without saying so. */
  unknownStates?: Partial<Record<Role, (node: Accessible, states: ReadonlySet<State>) => Promise<State[]>>>;
  /** Has the last word on an element or window, once all else has been read. */
  refine?(element: LiveElement, node: Accessible): Promise<void>;
  /** Why a cell that is read as empty may not be. */
  whyTextIsUnknown?(cell: Accessible): Promise<string | undefined>;
  /** Whether the attribute `xml-roles` tells apart the ARIA roles that share a native one. */
  passesAriaRoles?: true;
  /** What a combo box without a field shows, where neither its selection nor its name tells. Nothing if unknown. */
  choiceOf?(combo: Accessible): Promise<string | undefined>;
  /** Whether a plain field shows that it hides its text only once it holds some. */
  masksTextUnannounced?: true;
  /** Whether an object that gives no description may have one all the same. */
  omitsDescriptions?: true;
  /** What a window may show without telling accessibility. */
  omits?: LiveElement['omits'];
  /** What may also be painted on an object that omits its text. */
  paints?: Role[];
  /** Whether a label, picture or check box can be the parent of other widgets. */
  labelsHoldWidgets?: boolean;
  /** Whether a tab's children are on the tab, as its close button is, and not its page. */
  tabsHoldControls?: true;
  /** Whether a tab is not drawn, although the page inside it may be. */
  isBarePage?(tab: Accessible): Promise<boolean>;
  /** The links in a label's text, where they are not its children. */
  linksIn?(label: Accessible): Promise<TextLink[]>;

  // Reading less

  /** Reads in bulk the structure, roles and names below one process's windows, so that asking for those costs nothing. */
  readAhead?(windows: Accessible[]): Promise<void>;
  /** With `readAhead`: whether the object is hidden, where that is cheaper to ask than to look inside it. */
  hidesUnread?(node: Accessible): Promise<boolean>;
  /** Whether what is known already tells that the element has no bounds, as most of a long page has none. */
  hasNoPlace?(element: LiveElement, node: Accessible): boolean;

  // Popups and inner windows

  /** Where any widget can own a popup: those among the object's children, each with the window that shows it. */
  popupsOwnedBy?(node: Accessible, popups: readonly XWindow[]): Promise<[Accessible, XWindow][]>;
  /** The path of an open menu that is nobody's child, where no event announces it. */
  orphanMenu?(peer: Peer, signal: AbortSignal): Promise<string | undefined>;
  /** The dialogs and open lists that are drawn inside this window. */
  innerWindows?(window: Accessible): Promise<Accessible[]>;
  /** Whether this menu or list, a child of what opens it, is drawn in that object's window and not in a popup. */
  opensInPlace?(content: Accessible): Promise<boolean>;

  // Places and scrolling

  /** Whether an object of this role cuts off what reaches beyond it. */
  clips(role: NativeRole): boolean;
  /** The area that the object's ancestors leave visible, where their roles do not tell. */
  viewportOf?(node: Accessible): Promise<Rect | undefined>;
  /** What lies over the object, by the toolkit's own hit test. Nothing at all: the usual way is right. */
  coverOf?(node: Accessible, point: Point): Promise<{ cover?: Cover } | undefined>;
  /** These children from the lowest to the topmost, where their order does not tell. */
  stack?(children: Accessible[]): Promise<Accessible[]>;
  /** Whether a pane takes a press itself, where the toolkit can tell. */
  takesPointer?(pane: Accessible): Promise<boolean>;
  /** The roles that an object with scroll bars can have. */
  scrollers: ReadonlySet<string>;
  /** The scroll bars of an object with such a role, if it scrolls. */
  scrollBars(node: Accessible): Promise<Accessible[]>;
  /** How far one of the `scrollers` is scrolled, where it has no scroll bars to ask. */
  scrollPosition?(node: Accessible): Promise<Point | undefined>;

  // Tables, trees and lists

  /** The items of a container that manages its descendants, where the Table interface is not the way to them. */
  gridOf?(container: Accessible): Promise<Grid | undefined>;
  /** The field in which one of a view's items is being edited, where that is nobody's child. */
  editorIn?(view: Accessible): Promise<Accessible | undefined>;
  /** The check box of an item that draws several parts, where that box is a part with its own state and place. */
  checkBoxOf?(item: Accessible): Promise<Accessible | undefined>;
  /** Whether a table's item or header that does not show is hidden by its view, and not only scrolled away. */
  hidesItem?(item: Accessible): Promise<boolean>;
  /** Whether a table's current item says that it has the focus even while the table has not. */
  currentItemClaimsFocus?: true;
  /** Whether a cell's action toggles its selection, in a table that would select the whole row if it were asked. */
  cellsToggleSelection?: true;
  /** Whether a cell's object may keep the text that it first had, so that its table must be asked for it again. */
  cellsAreSnapshots?: true;
  /** Each question for a header or a tree's item makes a new object, so that only its place can be its key. */
  remakesTreeItems?: true;

  // Acting

  /** Carries out a command in the toolkit's own way. False: not offered. Nothing: the usual way is right. */
  perform?(element: LiveElement, node: Accessible, command: Command): Promise<boolean | undefined>;
  /** How real input works on such an element, where that is not the usual way. */
  inputHints?(role: Role, native: StateSet): InputHints | undefined;
  /** Whether it takes key and focus events that another X client sends to its window, and needs them to act as for a user. */
  takesSentKeys?: true;
  /** With `takesSentKeys`: as `perform`, with keys of the toolkit's own choice. */
  performByKeys?(
    element: LiveElement,
    node: Accessible,
    command: Command,
    withFocus: WithFocus,
  ): Promise<boolean | undefined>;
  /** Whether it may drop a click whose button comes up before the press has been drawn. */
  losesQuickClicks?: true;
  /** Whether it cuts a key's character to 16 bits, so that an emoji must be typed as its two halves. */
  keysAre16Bits?: true;
  /** Why an emoji must not be typed at all. */
  emojiRefusal?: string;
}

/** Picks the toolkit by the name and version that an app gives. */
export type ToolkitFinder = (name: string, version: string, pid: number) => Toolkit;
