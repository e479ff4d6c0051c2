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
    actions: ['.', 'calls', 'diagnosis'],
    calls: ['.'],
    diagnosis: ['.', 'actions', 'calls'],
    events: ['.', 'calls'],
    objects: ['.', 'actions', 'calls', 'diagnosis', 'events', 'shell', 'state'],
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
