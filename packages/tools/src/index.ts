export { COMMON_FIELDS, type Command, IMAGE_FIELD } from './command.js';
export { openService, runOnce } from './open.js';
export { type FieldInfo, fieldsOf } from './reference.js';
export { failed, type Reply, succeeded } from './reply.js';
export { checkRequest, parseJson } from './request.js';
export { listSessions, sessionService, startSession, stopSession } from './session/client.js';
export type { SessionOptions } from './session/protocol.js';
export { snapshotOfSavedTree } from './snapshot/saved.js';
export { COMMANDS } from './table.js';
export { type Caller, type Service, Workbench } from './workbench.js';

// Each is loaded only by the command that serves it.
export const loadJsonLines = () => import('./transports/json-lines.js');
export const loadHttp = () => import('./transports/http.js');
export const loadMcp = () => import('./transports/mcp.js');
