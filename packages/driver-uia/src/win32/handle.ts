import { kernel32 } from '../native/ffi.js';

const INVALID_HANDLE_VALUE = -1;

/** A kernel handle that is closed once. After a failed open, or after closing, its `address` is zero. */
export class Handle implements Disposable {
  address: number;

  constructor(value: number) {
    this.address = value === INVALID_HANDLE_VALUE ? 0 : value;
  }

  [Symbol.dispose](): void {
    if (this.address) kernel32.CloseHandle(this.address);
    this.address = 0;
  }
}

/** Passes on a function's result, unless that says that it failed. */
export function succeeded(call: string, result: number): number {
  if (result && result !== INVALID_HANDLE_VALUE) return result;
  throw new Error(`${call} failed with Windows error ${kernel32.GetLastError()}`);
}
