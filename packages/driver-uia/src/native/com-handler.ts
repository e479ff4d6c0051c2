import { POINTER_SIZE } from '../bindings/c-types.js';
import { E_NOINTERFACE, S_OK } from '../bindings/constants.js';
import { INTERFACES, type InterfaceName, type Method } from '../bindings/interfaces.js';
import { iidOf } from './com.js';
import { addressOf, callback, readMemory, writeMemory } from './ffi.js';

/** Windows may call a handler even after it has been removed, so each lives as long as the process. */
const immortal: Buffer[] = [];

function pointers(addresses: readonly number[]): Buffer {
  // Not from the pool of small buffers, whose slices need not be aligned.
  const bytes = Buffer.alloc(addresses.length * POINTER_SIZE);
  for (const [index, address] of addresses.entries()) bytes.writeBigInt64LE(BigInt(address), index * POINTER_SIZE);
  return bytes;
}

/**
 * Makes COM event handlers of one interface, and gives a function that makes one for a `tag` and returns its address.
 * Calls from other threads wait until this thread is free.
 */
export function defineHandler(
  type: InterfaceName,
  onEvent: (tag: number, ...values: number[]) => void,
): (tag: number) => number {
  const implement = ([, ...parameters]: Method, body: (...values: number[]) => number): number =>
    callback(['HRESULT', 'IUnknown*', ...parameters], body).address;
  const { QueryInterface, AddRef, Release } = INTERFACES.IUnknown.methods;
  const known = [iidOf('IUnknown'), iidOf(type)];
  const tags = new Map<number, number>();
  const objects = new Map<number, number>();

  const table = pointers([
    implement(QueryInterface, (self = 0, iid = 0, target = 0) => {
      const isKnown = known.some((bytes) => bytes.equals(readMemory(iid, bytes.length)));
      writeMemory(target, pointers([isKnown ? self : 0]));
      return isKnown ? S_OK : E_NOINTERFACE;
    }),
    implement(AddRef, () => 1),
    implement(Release, () => 1),
    ...Object.values<Method>(INTERFACES[type].methods).map((method) =>
      implement(method, (self = 0, ...values) => {
        onEvent(tags.get(self) ?? 0, ...values);
        return S_OK;
      }),
    ),
  ]);
  immortal.push(table);

  return (tag) => {
    let address = objects.get(tag);
    if (address === undefined) {
      const object = pointers([addressOf(table)]);
      immortal.push(object);
      address = addressOf(object);
      objects.set(tag, address);
      tags.set(address, tag);
    }
    return address;
  };
}
