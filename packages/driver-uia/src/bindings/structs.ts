export type FieldType = 'i16' | 'u16' | 'i32' | 'u32' | 'i64' | 'f64';

/** A structure's size, and the offset and type of each field that the driver uses, by its path in C. */
export interface Layout {
  size: number;
  fields: Record<string, readonly [offset: number, type: FieldType]>;
}

/** As in a 64-bit process. */
export const STRUCTS = {
  BITMAPINFOHEADER: {
    size: 40,
    fields: {
      biSize: [0, 'u32'],
      biWidth: [4, 'i32'],
      biHeight: [8, 'i32'],
      biPlanes: [12, 'u16'],
      biBitCount: [14, 'u16'],
    },
  },
  DLGTEMPLATE: { size: 18, fields: { style: [0, 'u32'], cx: [14, 'i16'], cy: [16, 'i16'] } },
  GUITHREADINFO: {
    size: 72,
    fields: { cbSize: [0, 'u32'], flags: [4, 'u32'], hwndFocus: [16, 'i64'], hwndCaret: [48, 'i64'] },
  },
  HDITEMW: { size: 72, fields: { mask: [0, 'u32'], pszText: [8, 'i64'], cchTextMax: [24, 'i32'] } },
  INPUT: {
    size: 40,
    fields: {
      type: [0, 'u32'],
      'mi.dx': [8, 'i32'],
      'mi.dy': [12, 'i32'],
      'mi.mouseData': [16, 'i32'],
      'mi.dwFlags': [20, 'u32'],
      'ki.wVk': [8, 'u16'],
      'ki.wScan': [10, 'u16'],
      'ki.dwFlags': [12, 'u32'],
    },
  },
  JOBOBJECT_BASIC_PROCESS_ID_LIST: {
    size: 16,
    fields: { NumberOfProcessIdsInList: [4, 'u32'], 'ProcessIdList[0]': [8, 'i64'] },
  },
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION: { size: 144, fields: { 'BasicLimitInformation.LimitFlags': [16, 'u32'] } },
  KBDLLHOOKSTRUCT: { size: 24, fields: { vkCode: [0, 'u32'], scanCode: [4, 'u32'] } },
  LVITEMW: {
    size: 88,
    fields: {
      iSubItem: [8, 'i32'],
      state: [12, 'u32'],
      stateMask: [16, 'u32'],
      pszText: [24, 'i64'],
      cchTextMax: [32, 'i32'],
    },
  },
  CURSORINFO: { size: 24, fields: { cbSize: [0, 'u32'], flags: [4, 'u32'], hCursor: [8, 'i64'] } },
  ICONINFOEXW: {
    size: 1080,
    fields: {
      cbSize: [0, 'u32'],
      hbmMask: [16, 'i64'],
      hbmColor: [24, 'i64'],
      wResID: [32, 'u16'],
      'szModName[0]': [34, 'u16'],
    },
  },
  MONITORINFO: {
    size: 40,
    fields: {
      cbSize: [0, 'u32'],
      'rcMonitor.left': [4, 'i32'],
      'rcMonitor.top': [8, 'i32'],
      'rcMonitor.right': [12, 'i32'],
      'rcMonitor.bottom': [16, 'i32'],
      dwFlags: [36, 'u32'],
    },
  },
  MSLLHOOKSTRUCT: { size: 32, fields: { 'pt.x': [0, 'i32'], 'pt.y': [4, 'i32'] } },
  MSG: { size: 48, fields: {} },
  POINT: { size: 8, fields: { x: [0, 'i32'], y: [4, 'i32'] } },
  PROCESS_INFORMATION: { size: 24, fields: { hProcess: [0, 'i64'], hThread: [8, 'i64'], dwProcessId: [16, 'u32'] } },
  PROCESSENTRY32W: {
    size: 568,
    fields: {
      dwSize: [0, 'u32'],
      th32ProcessID: [8, 'u32'],
      th32ParentProcessID: [32, 'u32'],
      'szExeFile[0]': [44, 'u16'],
    },
  },
  RECT: { size: 16, fields: { left: [0, 'i32'], top: [4, 'i32'], right: [8, 'i32'], bottom: [12, 'i32'] } },
  SAFEARRAY: { size: 32, fields: { pvData: [16, 'i64'], 'rgsabound[0].cElements': [24, 'u32'] } },
  SCROLLINFO: {
    size: 28,
    fields: {
      cbSize: [0, 'u32'],
      fMask: [4, 'u32'],
      nMin: [8, 'i32'],
      nMax: [12, 'i32'],
      nPage: [16, 'u32'],
      nPos: [20, 'i32'],
    },
  },
  STARTUPINFOEXW: {
    size: 112,
    fields: {
      'StartupInfo.cb': [0, 'u32'],
      'StartupInfo.dwFlags': [60, 'u32'],
      'StartupInfo.hStdInput': [80, 'i64'],
      'StartupInfo.hStdOutput': [88, 'i64'],
      'StartupInfo.hStdError': [96, 'i64'],
      lpAttributeList: [104, 'i64'],
    },
  },
  TCITEMW: { size: 40, fields: { mask: [0, 'u32'], pszText: [16, 'i64'], cchTextMax: [24, 'i32'] } },
  TVITEMW: {
    size: 56,
    fields: {
      mask: [0, 'u32'],
      hItem: [8, 'i64'],
      state: [16, 'u32'],
      stateMask: [20, 'u32'],
      pszText: [24, 'i64'],
      cchTextMax: [32, 'i32'],
      cChildren: [44, 'i32'],
    },
  },
  VARIANT: {
    size: 24,
    fields: { vt: [0, 'u16'], boolVal: [8, 'i16'], lVal: [8, 'i32'], dblVal: [8, 'f64'], byref: [8, 'i64'] },
  },
  WTSINFOEXW: {
    size: 232,
    fields: { 'Data.WTSInfoExLevel1.SessionState': [12, 'i32'], 'Data.WTSInfoExLevel1.SessionFlags': [16, 'i32'] },
  },
  WNDCLASSW: {
    size: 72,
    fields: { lpfnWndProc: [8, 'i64'], hInstance: [24, 'i64'], hbrBackground: [48, 'i64'], lpszClassName: [64, 'i64'] },
  },
} as const satisfies Record<string, Layout>;

export type StructName = keyof typeof STRUCTS;

/** As in a 32-bit app, for the messages whose structures must lie in the app's own memory. */
export const STRUCTS_32 = {
  HDITEMW: { size: 48, fields: { mask: [0, 'u32'], pszText: [8, 'u32'], cchTextMax: [16, 'i32'] } },
  LVITEMW: {
    size: 60,
    fields: {
      iSubItem: [8, 'i32'],
      state: [12, 'u32'],
      stateMask: [16, 'u32'],
      pszText: [20, 'u32'],
      cchTextMax: [24, 'i32'],
    },
  },
  TCITEMW: { size: 28, fields: { mask: [0, 'u32'], pszText: [12, 'u32'], cchTextMax: [16, 'i32'] } },
  TVITEMW: {
    size: 40,
    fields: {
      mask: [0, 'u32'],
      hItem: [4, 'u32'],
      state: [8, 'u32'],
      stateMask: [12, 'u32'],
      pszText: [16, 'u32'],
      cchTextMax: [20, 'i32'],
      cChildren: [32, 'i32'],
    },
  },
} as const satisfies Partial<Record<StructName, Layout>>;
