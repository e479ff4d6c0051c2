import { writeFileSync } from 'node:fs';
import { release } from 'node:os';
import path from 'node:path';
import { version } from '@paneproof/engine';
import type { SelfTest } from './run.js';

/** Saves the result under a new name in the working folder, and returns its path. */
export function saveResult({ checks, evidence }: SelfTest): string {
  const time = new Date().toISOString();
  const file = path.resolve(`paneproof-self-test-${time.replace(/\D/g, '')}.json`);
  const machine = { paneproof: version(), node: process.version, os: release(), arch: process.arch };
  writeFileSync(file, `${JSON.stringify({ time, ...machine, checks, evidence }, undefined, 2)}\n`, { flag: 'wx' });
  return file;
}
