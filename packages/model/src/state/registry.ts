/** The stored form of captured registry keys. It is part of a captured state, and has that state's version. */
export interface RegistryState {
  roots: RegistryRoot[];
}

/** One key that the caller named. */
export interface RegistryRoot {
  /** Starts with `HKCU\`. */
  path: string;
  /** Null if there was no such key. */
  key: RegistryKey | null;
}

export interface RegistryKey {
  /** A symbolic link: it is not followed, has no values or keys here, and cannot be made again. */
  link?: true;
  values: RegistryValue[];
  keys: (RegistryKey & { name: string })[];
}

export interface RegistryValue {
  /** Empty for the key's default value. */
  name: string;
  /** Windows' number for it, such as 1 for `REG_SZ`. */
  type: number;
  /** The bytes, in base64. */
  data: string;
}
