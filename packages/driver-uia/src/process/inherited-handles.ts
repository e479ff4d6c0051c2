import { POINTER_SIZE } from '../bindings/c-types.js';
import * as C from '../bindings/constants.js';
import { addressOf, kernel32 } from '../native/ffi.js';
import { type Handle, succeeded } from '../win32/handle.js';

/**
 * The attribute list that lets a new process inherit these handles and no others. Without it an app would hold every
 * inheritable handle of the test process, and so keep its files locked and its pipes from ending.
 */
export class InheritedHandles implements Disposable {
  readonly #list: Buffer;
  /** The list points here, so this must live as long. */
  readonly #handles: Buffer;

  constructor(handles: readonly Handle[]) {
    this.#handles = Buffer.alloc(handles.length * POINTER_SIZE);
    for (const [at, handle] of handles.entries()) {
      // Only now, and the caller closes them next: any other process that started meanwhile would inherit them too.
      kernel32.SetHandleInformation(handle, C.HANDLE_FLAG_INHERIT, C.HANDLE_FLAG_INHERIT);
      this.#handles.writeBigInt64LE(BigInt(handle.address), at * POINTER_SIZE);
    }
    const size = Buffer.alloc(POINTER_SIZE);
    kernel32.InitializeProcThreadAttributeList(0, 1, 0, size);
    this.#list = Buffer.alloc(size.readUInt32LE());
    succeeded('InitializeProcThreadAttributeList', kernel32.InitializeProcThreadAttributeList(this.#list, 1, 0, size));
    succeeded(
      'UpdateProcThreadAttribute',
      kernel32.UpdateProcThreadAttribute(
        this.address,
        0,
        C.PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
        addressOf(this.#handles),
        this.#handles.length,
        0,
        0,
      ),
    );
  }

  get address(): number {
    return addressOf(this.#list);
  }

  [Symbol.dispose](): void {
    kernel32.DeleteProcThreadAttributeList(this.#list);
  }
}
