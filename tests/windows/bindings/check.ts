/** Has a C compiler compare the driver's binding table with mingw-w64's headers. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { BY_VALUE, POINTER_SIZE, SCALARS } from '../../../packages/driver-uia/src/bindings/c-types.js';
import * as constants from '../../../packages/driver-uia/src/bindings/constants.js';
import { CALLBACKS, FUNCTIONS, type Signature } from '../../../packages/driver-uia/src/bindings/functions.js';
import { CONTROL_TYPES, PATTERNS, PROPERTIES } from '../../../packages/driver-uia/src/bindings/ids.js';
import { CLASSES, INTERFACES, type Method } from '../../../packages/driver-uia/src/bindings/interfaces.js';
import { KNOWN_FOLDERS } from '../../../packages/driver-uia/src/bindings/known-folders.js';
import * as messages from '../../../packages/driver-uia/src/bindings/messages.js';
import { type Layout, STRUCTS, STRUCTS_32 } from '../../../packages/driver-uia/src/bindings/structs.js';

export interface Table {
  classes: Record<string, string>;
  folders: Record<string, string>;
  interfaces: Record<string, { iid: string; methods: Record<string, Method> }>;
  functions: Record<string, Signature>;
  callbacks: Record<string, Signature>;
  scalars: Record<string, string>;
  constants: Record<string, number>;
  structs: Record<string, Layout>;
  structs32: Record<string, Layout>;
}

export interface Toolchain {
  compiler: string;
  headers: string;
}

const HEADERS = [
  'stddef',
  'stdint',
  'windows',
  'commctrl',
  'dwmapi',
  'oleacc',
  'roapi',
  'shellscalingapi',
  'shlobj',
  'shobjidl',
  'tlhelp32',
  'uiautomation',
  'winstring',
  'wtsapi32',
];
const HEADERS_WITH_GUIDS = ['unknwn', 'knownfolders', 'shobjidl', 'uiautomationclient'];
const FLAGS = ['-fsyntax-only', '-D_WIN32_WINNT=0x0A00', '-DUNICODE', '-DCINTERFACE'];
const FIELD_TYPES = { i16: 'int16_t', u16: 'uint16_t', i32: 'int32_t', u32: 'uint32_t', i64: 'int64_t', f64: 'double' };

/** A copy of the committed table, which a test may spoil. */
export function committedTable(): Table {
  const ids = (kind: string, table: Record<string, number | readonly [number, string]>) =>
    Object.entries(table).map(([name, id]) => [`UIA_${name}${kind}Id`, typeof id === 'number' ? id : id[0]]);
  const uia = Object.fromEntries([
    ...ids('Property', PROPERTIES),
    ...ids('Pattern', PATTERNS),
    ...ids('ControlType', CONTROL_TYPES),
  ]);
  return structuredClone({
    classes: CLASSES,
    folders: KNOWN_FOLDERS,
    interfaces: INTERFACES,
    functions: Object.assign({}, ...Object.values(FUNCTIONS)),
    callbacks: CALLBACKS,
    scalars: SCALARS,
    constants: { ...constants, ...messages, ...uia },
    structs: STRUCTS,
    structs32: STRUCTS_32,
  });
}

/** How many facts were compared, and the names of those that the headers contradict. */
export function check(table: Table, toolchain: Toolchain): { facts: number; mistakes: string[] } {
  const for64 = [
    ...interfaceFacts(table),
    ...functionFacts(table),
    ...typeFacts(table),
    ...constantFacts(table),
    ...layoutFacts(table.structs),
  ];
  const for32 = layoutFacts(table.structs32).map(([name, holds]): Fact => [`${name} in 32 bits`, holds]);
  const guids = guidsOf(table, toolchain);
  return {
    facts: for64.length + for32.length + guids.length,
    mistakes: [
      ...compile(for64, '-m64', toolchain),
      ...compile(for32, '-m32', toolchain),
      ...guids.filter(({ ours, theirs }) => ours !== theirs).map(({ name }) => name),
    ],
  };
}

/** A name, and a constant expression in C that must be true. */
type Fact = readonly [name: string, holds: string];

const same = (actual: string, expected: string): string => `__builtin_types_compatible_p(${actual}, ${expected})`;
const pointerTo = ([result, ...parameters]: Signature): string =>
  `${result} (WINAPI *)(${parameters.join(', ') || 'void'})`;

function interfaceFacts({ interfaces }: Table): Fact[] {
  return Object.entries(interfaces).flatMap(([type, { methods }]) =>
    Object.entries(methods).flatMap(([name, [slot, ...parameters]]): Fact[] => {
      const result = name === 'AddRef' || name === 'Release' ? 'ULONG' : 'HRESULT';
      return [
        [`slot of ${type}::${name}`, `offsetof(${type}Vtbl, ${name}) == ${slot} * sizeof(void *)`],
        [
          `signature of ${type}::${name}`,
          same(`__typeof__(((${type}Vtbl *)0)->${name})`, pointerTo([result, `${type}*`, ...parameters])),
        ],
      ];
    }),
  );
}

function functionFacts({ functions, callbacks }: Table): Fact[] {
  return [
    ...Object.entries(functions).map(
      ([name, signature]): Fact => [`signature of ${name}`, same(`__typeof__(&${name})`, pointerTo(signature))],
    ),
    ...Object.entries(callbacks).map(
      ([name, signature]): Fact => [`signature of ${name}`, same(name, pointerTo(signature))],
    ),
  ];
}

/** The driver passes each type as the scalar that the table names, and any other as a pointer. */
function typeFacts({ functions, callbacks, interfaces, scalars }: Table): Fact[] {
  const methods = Object.values(interfaces).flatMap((each) =>
    Object.values(each.methods).map(([, ...parameters]) => parameters),
  );
  const types = new Set([...Object.values(functions), ...Object.values(callbacks), ...methods].flat());
  for (const whole of ['void', ...BY_VALUE]) types.delete(whole);
  return [...types].map((type) => {
    const scalar = scalars[type];
    const isFloat = (name: string): string => same(name, 'double');
    return [
      `size of ${type}`,
      scalar
        ? `sizeof(${type}) == sizeof(${scalar}) && ${isFloat(type)} == ${isFloat(scalar)}`
        : `sizeof(${type}) == ${POINTER_SIZE}`,
    ];
  });
}

function constantFacts({ constants: values }: Table): Fact[] {
  return Object.entries(values).map(([name, value]) => [
    `value of ${name}`,
    `(uint32_t)(intptr_t)(${name}) == ${value >>> 0}u`,
  ]);
}

function layoutFacts(structs: Record<string, Layout>): Fact[] {
  return Object.entries(structs).flatMap(([type, { size, fields }]): Fact[] => [
    [`size of ${type}`, `sizeof(${type}) == ${size}`],
    ...Object.entries(fields).map(
      ([field, [offset, kind]]): Fact => [
        `place of ${type}.${field}`,
        `offsetof(${type}, ${field}) == ${offset} && sizeof(((${type} *)0)->${field}) == sizeof(${FIELD_TYPES[kind]})`,
      ],
    ),
  ]);
}

function compile(facts: readonly Fact[], width: string, { compiler, headers }: Toolchain): string[] {
  const source = [
    ...HEADERS.map((name) => `#include <${name}.h>`),
    ...facts.map(([name, holds]) => `_Static_assert(${holds}, "${name}");`),
  ];
  const options = { input: source.join('\n'), encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } } as const;
  const { status, stderr, error } = spawnSync(
    compiler,
    [...FLAGS, width, '-isystem', headers, '-x', 'c', '-'],
    options,
  );
  if (error) throw error;
  const errors = [...stderr.matchAll(/error: (?:static assertion failed: "(.*)"|(.*))/g)].map(
    ([, fact, other]) => fact ?? other ?? '',
  );
  return status !== 0 && errors.length === 0 ? [stderr] : errors;
}

/** A GUID is no constant expression in C, so these are compared as text. */
function guidsOf(
  { classes, folders, interfaces }: Table,
  { headers }: Toolchain,
): { name: string; ours: string; theirs?: string }[] {
  const DIGITS = [8, 4, 4, 2, 2, 2, 2, 2, 2, 2, 2];
  const text = HEADERS_WITH_GUIDS.map((name) => readFileSync(path.join(headers, `${name}.h`), 'utf8')).join('\n');
  const named = [
    ...Object.entries(classes).map(([name, guid]) => [`CLSID_${name}`, guid] as const),
    ...Object.entries(folders).map(([name, guid]) => [`FOLDERID_${name}`, guid] as const),
    ...Object.entries(interfaces).map(([name, { iid }]) => [`IID_${name}`, iid] as const),
  ];
  return named.map(([name, guid]) => {
    const numbers = new RegExp(`DEFINE_(?:GUID|KNOWN_FOLDER) ?\\(${name},([^)]+)\\)`).exec(text)?.[1]?.split(',');
    const theirs = numbers
      ?.map((number, at) =>
        Number(number)
          .toString(16)
          .padStart(DIGITS[at] ?? 0, '0'),
      )
      .join('');
    return { name, ours: guid.replaceAll('-', ''), theirs };
  });
}
