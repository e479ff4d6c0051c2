/** A thread that ends the worker once its parent has died, even while a test blocks the main thread. */
import { workerData as parent } from 'node:worker_threads';
import { SHUTDOWN_TIMEOUT } from '../protocol.js';

/** Nothing tells a thread of its parent's death, so it has to look. */
const LOOK_EVERY = 250;

const looking = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(looking);
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), SHUTDOWN_TIMEOUT - LOOK_EVERY);
}, LOOK_EVERY);
