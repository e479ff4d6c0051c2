import * as C from '../bindings/constants.js';
import { PATTERNS, type PatternName, PROPERTIES, type PropertyName } from '../bindings/ids.js';
import { Com, createInstance, iidOf } from '../native/com.js';
import { outValue } from '../native/ffi.js';
import { unless } from '../native/hresult.js';
import { variantOf } from '../native/variant.js';

export type UiaElement = Com<'IUIAutomationElement'>;
export type Condition = Com<'IUIAutomationCondition'>;

/** A cache request, and those of the properties that this Windows knows. */
export interface CacheRequest {
  com: Com<'IUIAutomationCacheRequest'>;
  names: readonly PropertyName[];
}

/** The parent process holds each call's deadline. UI Automation's own, 2 s to connect, would fail on a busy app. */
const TIMEOUT = 300_000;

/** This process's client of UI Automation. */
export class Automation implements Disposable {
  readonly com = createInstance('CUIAutomation8', 'IUIAutomation', C.CLSCTX_INPROC_SERVER);
  /** The condition of the raw view. The control view drops real controls of some toolkits, so views are applied later. */
  readonly everything = this.com.get('CreateTrueCondition');
  readonly walker = this.com.get('CreateTreeWalker', this.everything);
  /** What a property's value is where the element does not support it. */
  readonly notSupported = this.com.get('get_ReservedNotSupportedValue');
  /** Whether actions can be kept from taking the focus. */
  readonly keepsFocus: boolean;
  /** Whether one call can fetch a whole subtree. */
  readonly cachesSubtrees: boolean;
  readonly #requests = new Map<string, CacheRequest>();

  constructor() {
    using settings = this.com.as('IUIAutomation2');
    const accepts = (set: () => void): boolean =>
      unless(['unsupported'], () => {
        set();
        return true;
      }) ?? false;
    this.keepsFocus = settings !== undefined && accepts(() => settings.call('put_AutoSetFocus', 0));
    accepts(() => settings?.call('put_ConnectionTimeout', TIMEOUT));
    accepts(() => settings?.call('put_TransactionTimeout', TIMEOUT));
    using trial = this.com.get('CreateCacheRequest');
    this.cachesSubtrees = accepts(() => trial.call('put_TreeScope', C.TreeScope_Subtree));
  }

  request(wanted: readonly PropertyName[], scope: number): CacheRequest {
    const id = [scope, ...wanted].join();
    const known = this.#requests.get(id);
    if (known) return known;
    using com = this.com.get('CreateCacheRequest');
    com.call('put_TreeScope', scope);
    com.call('put_TreeFilter', this.everything);
    // An older Windows refuses the ids of newer properties.
    const names = wanted.filter((name) =>
      unless(['invalid', 'unsupported'], () => {
        com.call('AddProperty', PROPERTIES[name][0]);
        return true;
      }),
    );
    const request = { com: com.copy(), names };
    this.#requests.set(id, request);
    return request;
  }

  is(name: PropertyName, value: boolean | number | string | readonly number[]): Condition {
    using variant = variantOf(value);
    return this.com.get('CreatePropertyCondition', PROPERTIES[name][0], variant.bytes);
  }

  /** These three take over the conditions that they are given. */
  and(...conditions: Condition[]): Condition {
    return this.#join('CreateAndCondition', conditions);
  }

  or(...conditions: Condition[]): Condition {
    return this.#join('CreateOrCondition', conditions);
  }

  not(condition: Condition): Condition {
    using inner = condition;
    return this.com.get('CreateNotCondition', inner);
  }

  #join(method: 'CreateAndCondition' | 'CreateOrCondition', conditions: Condition[]): Condition {
    return conditions.reduce((first, second) => {
      using left = first;
      using right = second;
      return this.com.get(method, left, right);
    });
  }

  [Symbol.dispose](): void {
    const requests = [...this.#requests.values()].map(({ com }) => com);
    // The value for "not supported" is a static object, which comes without a reference of its own.
    for (const each of [...requests, this.walker, this.everything, this.com]) each[Symbol.dispose]();
  }
}

type PatternInterface<Name extends PatternName> = `IUIAutomation${Name}Pattern`;
export type CallablePattern = Exclude<PatternName, 'GridItem'>;
export type Pattern<Name extends CallablePattern> = Com<PatternInterface<Name>>;

/** Nothing if the element lacks it, which UI Automation says with a null pointer. */
export function patternOf<Name extends CallablePattern>(element: UiaElement, name: Name): Pattern<Name> | undefined {
  const type: PatternInterface<Name> = `IUIAutomation${name}Pattern`;
  const get = (): number =>
    outValue((target) => element.call('GetCurrentPatternAs', PATTERNS[name], iidOf(type), target));
  const address = unless(['unsupported'], get);
  return address ? new Com(type, address) : undefined;
}

/** Lends each element of an array to `use`, and releases the array. UI Automation gives no array where it would be empty. */
export function mapElements<T>(
  given: Com<'IUIAutomationElementArray'> | undefined,
  use: (element: UiaElement, at: number) => T,
): T[] {
  using array = given;
  if (!array) return [];
  const length = outValue((target) => array.call('get_Length', target));
  return Array.from({ length }, (_, at) => {
    using element = array.get('GetElement', at);
    return use(element, at);
  });
}
