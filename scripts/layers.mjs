// What may import what. docs/architecture.md explains the layers, and check-imports.mjs enforces them.

const CORE = ['model', 'vision', 'state', 'engine', 'trace', 'audit'];

/** The workspaces that each may import. @type {Record<string, string[]>} */
export const WORKSPACES = {
  model: [],
  vision: ['model'],
  state: ['model'],
  'driver-atspi': ['model'],
  'driver-uia': ['model'],
  engine: ['model', 'vision', 'state'],
  trace: ['model', 'vision', 'state', 'engine'],
  audit: ['model', 'vision', 'state', 'engine'],
  viewer: ['model'],
  api: [...CORE, 'driver-atspi', 'driver-uia'],
  inspector: [...CORE, 'viewer', 'api'],
  testkit: [...CORE, 'api', 'inspector'],
  playwright: [...CORE, 'api', 'inspector', 'testkit'],
  runner: [...CORE, 'api', 'inspector', 'testkit'],
  tools: [...CORE, 'api', 'inspector'],
  cli: [...CORE, 'api', 'inspector', 'testkit', 'runner', 'tools'],
};

/**
 * In each workspace, the other folders that a folder may import. "." stands for the files at the top, which may import any.
 * @type {Record<string, Record<string, string[]>>}
 */
export const FOLDERS = {
  audit: {
    live: ['.', 'pixels', 'rules'],
    pixels: ['.', 'rules'],
    reports: ['.', 'rules'],
    rules: ['.', 'toolkits'],
    toolkits: ['.'],
  },
  cli: {
    'self-test': ['.'],
  },
  'driver-atspi': {
    atspi: ['dbus', 'tree', 'x11'],
    commands: ['atspi', 'tree', 'x11'],
    dbus: [],
    desktop: ['dbus', 'notifications', 'processes', 'system', 'x11'],
    notifications: ['dbus', 'desktop'],
    processes: [],
    system: ['.'],
    toolkits: ['atspi', 'dbus', 'processes', 'tree', 'x11'],
    tree: ['atspi', 'x11'],
    x11: ['atspi'],
  },
  'driver-uia': {
    bindings: [],
    classic: ['bindings', 'native', 'tree', 'win32'],
    host: ['.', 'bindings', 'classic', 'native', 'tree', 'win32'],
    native: ['bindings'],
    process: ['bindings', 'native', 'win32'],
    saved: ['bindings', 'tree'],
    'self-test': ['bindings', 'classic', 'native'],
    tree: ['bindings'],
    win32: ['bindings', 'classic', 'native', 'process'],
  },
  engine: {
    actions: ['.', 'calls', 'diagnosis', 'scrolling'],
    calls: ['.'],
    diagnosis: ['.', 'actions', 'calls'],
    events: ['.', 'calls'],
    objects: ['.', 'actions', 'calls', 'diagnosis', 'events', 'shell', 'state'],
    scrolling: ['.', 'calls'],
    shell: ['.', 'actions', 'calls'],
    state: ['.', 'actions', 'calls', 'objects'],
  },
  inspector: {
    debug: ['live'],
    files: [],
    live: ['.', 'recorder'],
    recorder: ['live'],
    report: ['.', 'files', 'traces'],
    traces: ['.', 'files'],
  },
  model: {
    aria: ['.'],
    code: [],
    passwords: ['.'],
    protocol: ['.', 'state'],
    selector: ['.'],
    state: ['.'],
    trace: ['.', 'state'],
  },
  runner: {
    config: [],
    declare: ['.', 'config', 'fixtures', 'worker'],
    expect: ['.', 'config', 'fixtures', 'worker'],
    fixtures: ['config', 'declare', 'worker'],
    reporters: ['.', 'config', 'run'],
    run: ['.', 'config', 'reporters'],
    worker: ['.', 'config', 'declare', 'expect', 'fixtures'],
  },
  state: {
    app: ['files', 'registry', 'store'],
    files: ['store'],
    registry: ['store'],
    store: [],
  },
  testkit: {
    matchers: ['snapshots'],
    snapshots: ['.', 'matchers'],
  },
  tools: {
    act: ['.'],
    commands: ['.', 'act', 'desktop', 'goal', 'snapshot', 'wait'],
    desktop: ['.'],
    goal: ['.', 'desktop'],
    session: ['.', 'transports'],
    snapshot: ['.'],
    transports: ['.'],
    wait: ['.'],
  },
  viewer: {
    'app-view': ['widgets'],
    data: [],
    inspector: ['app-view', 'data', 'widgets'],
    report: ['data', 'widgets'],
    trace: ['app-view', 'data', 'widgets'],
    widgets: ['data'],
  },
  vision: {
    ocr: ['.'],
  },
};

/**
 * Waiting belongs to the engine. These are the only files of a driver that may pause or poll, each with its reason.
 * A deadline through `AbortSignal.timeout` or `within` is no pause.
 * @type {Record<string, string>}
 */
export const DRIVER_TIMERS = {
  'driver-atspi/commands/sent-keys': 'Qt commits a field some time after it is told that it has lost the focus',
  'driver-atspi/notifications/server-main': 'a notification expires after the time that its sender gave',
  'driver-atspi/toolkits/chromium/hit-test': 'Chromium gives the answer to a hit test only to a later hit test',
  'driver-atspi/toolkits/chromium/pages': 'nothing announces that a page has joined the tree',
  'driver-atspi/toolkits/gtk3/index': 'a new widget says that it is hidden until its first frame',
  'driver-atspi/toolkits/gtk4/clock': 'GTK 4 lays out and clicks on timers of its own, and announces neither',
  'driver-atspi/toolkits/web/idle': 'nothing announces that the process of a page has come to rest',
  'driver-atspi/toolkits/qt': 'an invoked button is clicked after an animation',
  'driver-atspi/x11/keyboard': 'an app without _NET_WM_PING cannot confirm that it has read a changed key map',
  'driver-uia/clipboard': 'Windows does not say when another program has closed the clipboard',
  'driver-uia/host/host': 'a host that hangs inside an app is ended',
  'driver-uia/host/listener-main': 'a burst of events is sent as one',
  'driver-uia/host/uia-events': 'WPF greets a new listener with events, and does not mark the last',
  'driver-uia/native/winrt': 'the status of a WinRT operation is polled',
  'driver-uia/win32/overlay': 'a window must take its messages',
};
