/** Takes one line of progress. */
export type Report = (line: string) => void;

/** An installed Wine and the tools beside it. Paths are absolute Linux paths. */
export interface Wine {
  /** The folder that holds everything below. */
  home: string;
  loader: string;
  server: string;
  /** The prefix that all others are cloned from. Nothing runs in it. */
  template: string;
  nodeExe: string;
  /** Holds koffi's Windows binary; a prefix puts it on `NODE_PATH`. */
  nodeModules: string;
  /** mingw's gcc, windres and dlltool for x64, as command names. */
  compiler: string;
  resourceCompiler: string;
  importTool: string;
  /** All of mingw-w64 12's headers, for checks that link nothing. */
  headers: string;
  /** A folder for `-I` that holds only mingw-w64 12's `uiautomation*.h`. */
  uiaHeaders: string;
}
