/**
 * The limits, in milliseconds, on waits for something that an app may never do and does not refuse either. Each wait ends
 * as soon as the thing happens.
 */
export const TIMEOUTS = {
  /** For a window to come to the front. The window system may ignore the request, so it is then asked again. */
  activation: 1000,
  /** For a window to move, resize or change its state. The app or the window manager may forbid that. */
  windowCommand: 2000,
  /** For a control to take the focus, or a combo box to open or close its list. */
  focus: 750,
  /** For an app to say which field has the focus. A busy app cannot, and still gets real keys. */
  focusedField: 500,
  /** For an app to say whether a click has checked something in a large table. A busy app has still got the click. */
  clickedRow: 500,
  /** For a toolkit to start scrolling. Content that is at its end does not move. */
  scroll: 300,
  /** For a submenu to open. GTK closes it instead if the resting pointer had just opened it. */
  submenu: 1000,
  /** For a cell to open its editor. A read-only one has none. */
  editor: 1500,
  /** For the list of a cell's editor to show an option. The editor is then closed again. */
  cellOption: 5000,
  /** For F2 to open that editor, before a click is tried. A click into an editor that was only slow does no harm. */
  editorKey: 100,
  /** For a dialog to enable its default button. One that stays disabled is meant to, and Enter is pressed all the same. */
  defaultButton: 1500,
  /** For a file dialog without a tree to check a name, or to close. */
  fileDialog: 1500,
  /** For an app that has closed its last window to exit. It may be about to show another one instead. */
  exitAfterLastWindow: 500,
  /** For an app to answer after its first window shows. One that is busy for longer has launched all the same. */
  firstAnswer: 5000,
  /** For the accessibility tree to follow the first window. Some apps never have one. */
  firstTree: 250,
  /** For an app to handle input. One whose handler runs longer has taken it all the same, and the next call waits. */
  catchUp: 500,
  /** For a repeatable action to show an effect, before the other kind of input is tried. */
  firstTry: 750,
  /** For a slider to move at an arrow key. One at its end does not. */
  sliderKey: 500,
  /** For a window to close, and then for its app to save its things and exit, before the app is ended. */
  windowClose: 1000,
  exit: 3000,
  /** For an app to see a button go down. Any longer would be a long press, or would split a double click. */
  press: 450,
  pressInDoubleClick: 150,
  /** For the desktop to release a key or take the pointer back, which must work after the call's own signal has aborted. */
  release: 1000,
  /** For a private desktop's clipboard, notifications and pointer to be reset between tests. */
  reset: 5000,
  /** For notifications to stop moving after one has gone. */
  notificationsAtRest: 300,
  /** For one control of a state to answer, so that time is left for the others. */
  oneControl: 5000,
  /** For what follows from a restored control, such as a filtered list. Nothing announces that, so this one runs in full. */
  afterRestore: 250,
  /** For the clipboard's owner to answer during a restore. It may be the app, frozen. */
  clipboard: 1000,
  /** For one read of the event recorder. It is then started again, so that a hung read cannot hold up the test's calls. */
  eventRead: 10_000,
};
