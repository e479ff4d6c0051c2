import { PaneproofError, type RegistryDriver, type RegistryValue, unsupported } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { advapi32, outValue } from '../native/ffi.js';

/** The longest name of a value, with its terminator. A key's is shorter. */
const NAME_CHARACTERS = 16_384;
const CHARACTER_BYTES = 2;
const FIRST_DATA_BYTES = 4096;
/** The value in which a link keeps its target. */
const LINK_VALUE = 'SymbolicLinkValue';

function check(status: number, doing: string, key: readonly string[]): void {
  if (status === C.ERROR_SUCCESS) return;
  const what = `cannot ${doing} HKCU\\${key.join('\\')}`;
  if (status === C.ERROR_ACCESS_DENIED) throw new PaneproofError('ACCESS_DENIED', `${what}: access is denied`);
  throw unsupported(`${what}: Windows error ${status}`);
}

/** Windows would cut a name at a null character, and so reach another key or value than the one that was meant. */
function valid(name: string): string {
  if (!name.includes('\0')) return name;
  throw unsupported(`the registry name ${JSON.stringify(name)} holds a null character`);
}

function dword(value: number): Buffer {
  const bytes = Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT);
  bytes.writeUInt32LE(value);
  return bytes;
}

/** What `use` makes of the open key; nothing if there is no such key. */
function withKey<T>(key: readonly string[], access: number, use: (handle: number) => T): T | undefined {
  let status = C.ERROR_SUCCESS;
  const handle = outValue((target) => {
    status = advapi32.RegOpenKeyExW(C.HKEY_CURRENT_USER, valid(key.join('\\')), C.REG_OPTION_OPEN_LINK, access, target);
  });
  if (status === C.ERROR_FILE_NOT_FOUND) return undefined;
  check(status, 'open', key);
  try {
    return use(handle);
  } finally {
    advapi32.RegCloseKey(handle);
  }
}

function subkeysOf(handle: number, key: readonly string[]): string[] {
  const names: string[] = [];
  const name = Buffer.allocUnsafe(NAME_CHARACTERS * CHARACTER_BYTES);
  for (;;) {
    const length = dword(NAME_CHARACTERS);
    const status = advapi32.RegEnumKeyExW(handle, names.length, name, length, 0, 0, 0, 0);
    if (status === C.ERROR_NO_MORE_ITEMS) return names;
    check(status, 'list', key);
    names.push(valid(name.toString('utf16le', 0, length.readUInt32LE() * CHARACTER_BYTES)));
  }
}

function valuesOf(handle: number, key: readonly string[]): RegistryValue[] {
  const values: RegistryValue[] = [];
  const name = Buffer.allocUnsafe(NAME_CHARACTERS * CHARACTER_BYTES);
  let data = Buffer.alloc(FIRST_DATA_BYTES);
  for (;;) {
    const [length, type, size] = [dword(NAME_CHARACTERS), dword(0), dword(data.length)];
    const status = advapi32.RegEnumValueW(handle, values.length, name, length, 0, type, data, size);
    if (status === C.ERROR_NO_MORE_ITEMS) return values;
    if (status === C.ERROR_MORE_DATA && size.readUInt32LE() > data.length) {
      data = Buffer.alloc(size.readUInt32LE());
      continue;
    }
    check(status, 'read', key);
    values.push({
      name: valid(name.toString('utf16le', 0, length.readUInt32LE() * CHARACTER_BYTES)),
      type: type.readUInt32LE(),
      data: data.toString('base64', 0, size.readUInt32LE()),
    });
  }
}

/** The signed-in user's part of the registry. */
export const registry: RegistryDriver = {
  async read(key) {
    return withKey(key, C.KEY_QUERY_VALUE | C.KEY_ENUMERATE_SUB_KEYS, (handle) => {
      const values = valuesOf(handle, key);
      const link = values.some(({ name, type }) => type === C.REG_LINK && name === LINK_VALUE);
      return { link, values, keys: subkeysOf(handle, key) };
    });
  },

  async createKey(key) {
    const path = valid(key.join('\\'));
    const handle = outValue((target) => {
      const options = C.REG_OPTION_NON_VOLATILE;
      const status = advapi32.RegCreateKeyExW(
        C.HKEY_CURRENT_USER,
        path,
        0,
        0,
        options,
        C.KEY_QUERY_VALUE,
        0,
        target,
        0,
      );
      check(status, 'create', key);
    });
    advapi32.RegCloseKey(handle);
  },

  async deleteKey(key) {
    // Deleting by name would follow a link.
    withKey(key, C.DELETE, (handle) => check(advapi32.RegDeleteKeyW(handle, ''), 'delete', key));
  },

  async setValue(key, { name, type, data }) {
    const bytes = Buffer.from(data, 'base64');
    // Windows looks just past a string for its terminator, and stores one that it finds there.
    const guarded = Buffer.concat([bytes, Buffer.alloc(CHARACTER_BYTES, 1)]);
    const status = withKey(key, C.KEY_SET_VALUE, (handle) =>
      advapi32.RegSetValueExW(handle, valid(name), 0, type, guarded, bytes.length),
    );
    check(status ?? C.ERROR_FILE_NOT_FOUND, 'write to', key);
  },

  async deleteValue(key, name) {
    withKey(key, C.KEY_SET_VALUE, (handle) => check(advapi32.RegDeleteValueW(handle, valid(name)), 'write to', key));
  },
};
