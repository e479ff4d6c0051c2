import koffi from 'koffi';

/** The unused parameters are explained in the driver's ffi.ts. */
const LEAST_PARAMETERS = 6;

/** Calls a function of Windows that takes numbers, texts and memory, to set a scene that the driver must cope with. */
export function callWindows(dll: string, name: string, ...values: (number | string | Buffer)[]): number {
  const all = [...values, ...Array(Math.max(0, LEAST_PARAMETERS - values.length)).fill(0)];
  const types = all.map((value) => ({ string: 'str16', object: 'void *' })[typeof value] ?? 'intptr_t');
  return Number(koffi.load(`${dll}.dll`).func(name, 'intptr_t', types)(...all));
}
