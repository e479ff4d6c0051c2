/** The stored form of captured files. It is part of a captured state, and has that state's version. */
export interface FilesState {
  /** The home folder of the desktop that they were captured on. */
  home?: string;
  roots: FileRoot[];
}

/** One path that the caller named. */
export interface FileRoot {
  /** As it was named, made absolute. */
  path: string;
  /** The same place, with the links among its parent folders resolved. */
  realPath: string;
  /** Null if nothing was there. */
  entry: FileEntry | null;
}

export type FileEntry =
  /** `content` is in base64. */
  | { type: 'file'; mode: number; content: string }
  | { type: 'folder'; mode: number; entries: NamedFileEntry[] }
  /** Windows makes a link to a folder differently, also while the folder is missing. */
  | { type: 'link'; target: string; toFolder: boolean }
  /** A socket, pipe or device: it is left alone, and cannot be made again. */
  | { type: 'special' };

export type NamedFileEntry = FileEntry & { name: string };
