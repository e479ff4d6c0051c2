/** The C types that are numbers, as koffi names them. Any other is as wide as a pointer, but for `BY_VALUE`. */
export const SCALARS = {
  ACCESS_MASK: 'uint32_t',
  ACTIVATEOPTIONS: 'int32_t',
  ATOM: 'uint16_t',
  BOOL: 'int32_t',
  BYTE: 'uint8_t',
  double: 'double',
  DWORD: 'uint32_t',
  'enum ScrollAmount': 'int32_t',
  'enum StructureChangeType': 'int32_t',
  'enum TreeScope': 'int32_t',
  'enum WindowVisualState': 'int32_t',
  HRESULT: 'uint32_t',
  int: 'int32_t',
  JOBOBJECTINFOCLASS: 'int32_t',
  LONG: 'int32_t',
  MONITOR_DPI_TYPE: 'int32_t',
  PATTERNID: 'int32_t',
  PROPERTYID: 'int32_t',
  SHORT: 'int16_t',
  TOKEN_INFORMATION_CLASS: 'int32_t',
  UINT: 'uint32_t',
  ULONG: 'uint32_t',
  VARTYPE: 'uint16_t',
  WCHAR: 'uint16_t',
  WTS_INFO_CLASS: 'int32_t',
} as const;

/** The structures that are passed whole. */
export const BY_VALUE = ['POINT', 'VARIANT'] as const;

/** The driver runs in 64-bit Node only. */
export const POINTER_SIZE = 8;
