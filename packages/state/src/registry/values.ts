import type { RegistryValue } from '@paneproof/model';
import { fingerprint } from '../store/fingerprint.js';

/** By Windows' number for each. */
const TYPE_NAMES = [
  'REG_NONE',
  'REG_SZ',
  'REG_EXPAND_SZ',
  'REG_BINARY',
  'REG_DWORD',
  'REG_DWORD_BIG_ENDIAN',
  'REG_LINK',
  'REG_MULTI_SZ',
  'REG_RESOURCE_LIST',
  'REG_FULL_RESOURCE_DESCRIPTOR',
  'REG_RESOURCE_REQUIREMENTS_LIST',
  'REG_QWORD',
] as const;
const LONGEST_SHOWN_BYTES = 400;

export function isSameValue(first: RegistryValue, second: RegistryValue | undefined): boolean {
  return first.type === second?.type && first.data === second.data;
}

/** For a diff, such as `REG_DWORD 3`. */
export function printValue({ type, data }: RegistryValue): string {
  const name = TYPE_NAMES[type];
  const bytes = Buffer.from(data, 'base64');
  return `${name ?? `type ${type}`} ${printData(name, bytes) ?? fingerprint(bytes)}`;
}

function printData(type: (typeof TYPE_NAMES)[number] | undefined, bytes: Buffer): string | undefined {
  if (bytes.length > LONGEST_SHOWN_BYTES) return undefined;
  const text = bytes.toString('utf16le').replace(/\0+$/, '');
  if (type === 'REG_SZ' || type === 'REG_EXPAND_SZ') return text;
  if (type === 'REG_MULTI_SZ') return text.split('\0').join(', ');
  if (type === 'REG_DWORD' && bytes.length === Uint32Array.BYTES_PER_ELEMENT) return String(bytes.readUInt32LE());
  if (type === 'REG_QWORD' && bytes.length === BigUint64Array.BYTES_PER_ELEMENT) return String(bytes.readBigUInt64LE());
  return undefined;
}
