import koffi from 'koffi';

/** Calls Windows without the driver's bindings. Every argument and result is a handle, an address or a number. */
export const call = (dll: string, name: string, ...args: (number | Buffer)[]) => {
  const types = args.map((each) => (Buffer.isBuffer(each) ? 'void *' : 'intptr_t'));
  const padding = Array(Math.max(0, 6 - args.length)).fill(0);
  return koffi.load(dll).func(name, 'intptr_t', [...types, ...padding.map(() => 'int')])(...args, ...padding);
};
