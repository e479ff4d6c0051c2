import { POINTER_SIZE } from '../bindings/c-types.js';
import { COINIT_MULTITHREADED } from '../bindings/constants.js';
import { CLASSES, INTERFACES, type InterfaceName, type Method } from '../bindings/interfaces.js';
import { type Arguments, functionAt, type NativeFunction, ole32, outValue, readPointer } from './ffi.js';
import { check, unless } from './hresult.js';

type Methods<I extends InterfaceName> = (typeof INTERFACES)[I]['methods'];
export type MethodName<I extends InterfaceName> = keyof Methods<I> & string;
type Parameters<I extends InterfaceName, M extends keyof Methods<I>> = Methods<I>[M] extends readonly [
  number,
  ...infer Rest,
]
  ? Rest
  : never;
export type CallArguments<I extends InterfaceName, M extends keyof Methods<I>> = Arguments<Parameters<I, M>>;
/** For a method whose last parameter receives an object: the parameters before it, and that object's interface. */
type Inputs<Types> = Types extends readonly [...infer Rest, string] ? Arguments<Rest> : never;
type Output<Types> = Types extends readonly [...unknown[], `${infer I extends InterfaceName}**`] ? Com<I> : never;

const functions = new Map<Method, Map<number, NativeFunction>>();

/** One counted reference to a COM object. Declare it with `using`, or hand it to something that will dispose of it. */
export class Com<I extends InterfaceName> implements Disposable {
  #address: number;
  /** An element's properties are read with one method, many times in a row. */
  #last: { method: Method; native: NativeFunction } | undefined;

  /** Takes over a reference that the caller owns. */
  constructor(
    readonly type: I,
    address: number,
  ) {
    this.#address = address;
  }

  get address(): number {
    // An exception here is better than a crash, or a call to whatever took the object's place.
    if (!this.#address) throw new Error(`This ${this.type} has been released.`);
    return this.#address;
  }

  call<M extends MethodName<I>>(name: M, ...values: CallArguments<I, M>): void {
    this.#call(name, values);
  }

  /** Calls on another thread of the apartment, which leaves this one free if the app does not return. */
  async callInBackground<M extends MethodName<I>>(name: M, ...values: CallArguments<I, M>): Promise<void> {
    using held = this.copy();
    check(`${this.type}::${name}`, await held.#function(this.#method(name)).background(held, ...values));
  }

  /** Calls a method that gives an object. COM's way to say "none" is success with a null pointer. */
  find<M extends MethodName<I>>(name: M, ...values: Inputs<Parameters<I, M>>): Output<Parameters<I, M>> | undefined {
    const address = outValue((target) => this.#call(name, [...values, target]));
    const type = String(this.#method(name).at(-1)).replace('**', '') as InterfaceName;
    return address ? (new Com(type, address) as Output<Parameters<I, M>>) : undefined;
  }

  /** As `find`, for a method that always gives one. */
  get<M extends MethodName<I>>(name: M, ...values: Inputs<Parameters<I, M>>): Output<Parameters<I, M>> {
    const found = this.find(name, ...values);
    if (!found) throw new Error(`${this.type}::${name} gave nothing.`);
    return found;
  }

  /** The same object under another interface, if it has that. */
  as<Other extends InterfaceName>(type: Other): Com<Other> | undefined {
    const query = this.#function(INTERFACES.IUnknown.methods.QueryInterface);
    const address = unless(['unsupported'], () =>
      outValue((target) => check('QueryInterface', query(this, iidOf(type), target))),
    );
    return address ? new Com(type, address) : undefined;
  }

  /** Another reference, with a life of its own. */
  copy(): Com<I> {
    this.#function(INTERFACES.IUnknown.methods.AddRef)(this);
    return new Com(this.type, this.address);
  }

  [Symbol.dispose](): void {
    if (this.#address) this.#function(INTERFACES.IUnknown.methods.Release)(this);
    this.#address = 0;
  }

  #call(name: string, values: readonly unknown[]): void {
    const result = this.#function(this.#method(name))(this, ...values);
    if (result !== 0) check(`${this.type}::${name}`, result);
  }

  #method(name: string): Method {
    const methods: Record<string, Method> = INTERFACES[this.type].methods;
    const method = methods[name];
    if (!method) throw new Error(`${this.type}::${name} is not in the binding table.`);
    return method;
  }

  #function(method: Method): NativeFunction {
    if (this.#last?.method === method) return this.#last.native;
    const address = readPointer(readPointer(this.address) + method[0] * POINTER_SIZE);
    let known = functions.get(method);
    if (!known) {
      known = new Map();
      functions.set(method, known);
    }
    let native = known.get(address);
    if (!native) {
      const [, ...parameters] = method;
      native = functionAt(address, ['HRESULT', 'IUnknown*', ...parameters]);
      known.set(address, native);
    }
    this.#last = { method, native };
    return native;
  }
}

/** A GUID as it lies in memory: its first three groups are little-endian. */
export function guidBytes(guid: string): Buffer {
  const NUMERIC_GROUPS = 3;
  const groups = guid.split('-').map((group) => Buffer.from(group, 'hex'));
  return Buffer.concat(groups.map((group, index) => (index < NUMERIC_GROUPS ? group.reverse() : group)));
}

export function iidOf(type: InterfaceName): Buffer {
  return guidBytes(INTERFACES[type].iid);
}

/** Joins the multithreaded apartment. The process's other threads then belong to it too. */
export function enterApartment(): void {
  check('CoInitializeEx', ole32.CoInitializeEx(0, COINIT_MULTITHREADED));
}

export function createInstance<I extends InterfaceName>(name: keyof typeof CLASSES, type: I, context: number): Com<I> {
  const create = (target: Buffer): void =>
    check(`Creating ${name}`, ole32.CoCreateInstance(guidBytes(CLASSES[name]), 0, context, iidOf(type), target));
  return new Com(type, outValue(create));
}
