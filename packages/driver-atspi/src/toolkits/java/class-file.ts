/** Just enough of Java's class file format for a class whose constructor does all its work. */

const MAGIC = [0xca, 0xfe, 0xba, 0xbe];
/** Java 5's, which every JVM loads, and the last that needs no table of stack types. */
const VERSION = 49;
const PUBLIC = 1;
const TAG = { text: 1, class: 7, string: 8, method: 10, nameAndType: 12 };
const OP = {
  bipush: 0x10,
  ldcWide: 0x13,
  loadThis: 0x2a,
  arrayStore: 0x53,
  pop: 0x57,
  dup: 0x59,
  ifTrue: 0x9a,
  return: 0xb1,
  callVirtual: 0xb6,
  callSpecial: 0xb7,
  callStatic: 0xb8,
  new: 0xbb,
  newArray: 0xbd,
};
const JUMP_LENGTH = 3;
const DEEPEST_STACK = 16;
const CATCH_ALL = 0;
const OBJECT = 'java/lang/Object';

/** Instructions that leave one value on the stack, unless their maker says otherwise. */
export type Code = number[];

const u2 = (value: number): number[] => [value >> 8, value & 0xff];
const u4 = (value: number): number[] => [...u2(value >>> 16), ...u2(value & 0xffff)];

/** Java's UTF-8 encodes each half of a surrogate pair by itself. */
function encode(text: string): number[] {
  return text.split('').flatMap((character) => {
    const unit = character.charCodeAt(0);
    if (unit > 0 && unit < 0x80) return [unit];
    const last = 0x80 | (unit & 0x3f);
    return unit < 0x800 ? [0xc0 | (unit >> 6), last] : [0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f), last];
  });
}

export class ClassFile {
  readonly #constants: number[][] = [];

  string(text: string): Code {
    return [OP.ldcWide, ...this.#constant(TAG.string, this.#text(text))];
  }

  array(type: string, items: Code[]): Code {
    const stores = items.flatMap((item, at) => [OP.dup, OP.bipush, at, ...item, OP.arrayStore]);
    return [OP.bipush, items.length, OP.newArray, ...this.#class(type), ...stores];
  }

  construct(type: string, parameters = '', ...values: Code[]): Code {
    const init = this.#method(type, '<init>', `(${parameters})V`);
    return [OP.new, ...this.#class(type), OP.dup, ...values.flat(), OP.callSpecial, ...init];
  }

  /** The first value is the object. */
  call(type: string, name: string, signature: string, ...values: Code[]): Code {
    return [...values.flat(), OP.callVirtual, ...this.#method(type, name, signature)];
  }

  callStatic(type: string, name: string, signature: string, ...values: Code[]): Code {
    return [...values.flat(), OP.callStatic, ...this.#method(type, name, signature)];
  }

  /** Works the value out and drops it, unless the condition holds. It leaves nothing. */
  unless(condition: Code, value: Code): Code {
    const skipped = [...value, OP.pop];
    return [...condition, OP.ifTrue, ...u2(JUMP_LENGTH + skipped.length), ...skipped];
  }

  /** The class. Its constructor runs the attempts until one does not throw, and never throws itself. */
  trying(name: string, attempts: Code[]): Buffer {
    const code = [OP.loadThis, OP.callSpecial, ...this.#method(OBJECT, '<init>', '()V')];
    const handlers = attempts.flatMap((attempt) => {
      const start = code.length;
      const end = code.push(...attempt, OP.pop, OP.return);
      code.push(OP.pop);
      return [start, end, end, CATCH_ALL].flatMap(u2);
    });
    code.push(OP.return);
    const [locals, none] = [u2(1), u2(0)];
    const body = [u2(DEEPEST_STACK), locals, u4(code.length), code, u2(attempts.length), handlers, none].flat();
    const init = [
      u2(PUBLIC),
      this.#text('<init>'),
      this.#text('()V'),
      u2(1),
      this.#text('Code'),
      u4(body.length),
      body,
    ];
    const members = [u2(PUBLIC), this.#class(name), this.#class(OBJECT), none, none, u2(1), ...init, none];
    return Buffer.from([MAGIC, u4(VERSION), u2(this.#constants.length + 1), ...this.#constants, ...members].flat());
  }

  #constant(tag: number, ...parts: number[][]): number[] {
    return u2(this.#constants.push([tag, ...parts.flat()]));
  }

  #text(text: string): number[] {
    const bytes = encode(text);
    return this.#constant(TAG.text, u2(bytes.length), bytes);
  }

  #class(name: string): number[] {
    return this.#constant(TAG.class, this.#text(name));
  }

  #method(type: string, name: string, signature: string): number[] {
    const described = this.#constant(TAG.nameAndType, this.#text(name), this.#text(signature));
    return this.#constant(TAG.method, this.#class(type), described);
  }
}
