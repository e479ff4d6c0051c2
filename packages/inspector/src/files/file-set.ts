/** The files of a folder or a zip. Their names start from its root, and have forward slashes. */
export interface FileSet {
  /** The path of the folder or zip, for messages. */
  place: string;
  list(): string[];
  /** A file, or its first bytes. Undefined if it is missing or unreadable, or lies outside the set. */
  read(name: string, limit?: number): Buffer | undefined;
}
