const LONGEST_NAME = 255;
/** Separators, drives and streams; what Windows would strip from the end; and its devices. */
const NOT_PLAIN_ON_WINDOWS = /[\\:*?"<>|]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Whether the name can only mean one entry, directly inside its folder. On Linux a backslash is a letter like any. */
export function isPlainName(name: string, platform = process.platform): boolean {
  if (['', '.', '..'].includes(name) || name.includes('/') || name.length > LONGEST_NAME) return false;
  return platform !== 'win32' || !NOT_PLAIN_ON_WINDOWS.test(name);
}
