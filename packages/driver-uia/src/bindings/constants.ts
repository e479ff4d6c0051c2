/** Constants of the Windows SDK, under their own names. HRESULTs are unsigned. */

// COM
export const COINIT_MULTITHREADED = 0;
export const CLSCTX_INPROC_SERVER = 1;
export const CLSCTX_LOCAL_SERVER = 4;
export const AO_NOERRORUI = 2;
export const S_OK = 0;
export const E_NOTIMPL = 0x80004001;
export const E_NOINTERFACE = 0x80004002;
export const E_ACCESSDENIED = 0x80070005;
export const E_INVALIDARG = 0x80070057;
export const RPC_E_DISCONNECTED = 0x80010108;
export const RPC_E_SERVER_DIED = 0x80010007;
export const RPC_E_SERVER_DIED_DNE = 0x80010012;
export const CO_E_OBJNOTCONNECTED = 0x800401fd;
export const VT_I4 = 3;
export const VT_R8 = 5;
export const VT_BSTR = 8;
export const VT_BOOL = 11;
export const VT_UNKNOWN = 13;
export const VT_ARRAY = 0x2000;
export const VARIANT_TRUE = -1;

// UI Automation
export const UIA_E_ELEMENTNOTENABLED = 0x80040200;
export const UIA_E_ELEMENTNOTAVAILABLE = 0x80040201;
export const UIA_E_NOTSUPPORTED = 0x80040204;
export const UIA_E_TIMEOUT = 0x80131505;
export const UIA_E_INVALIDOPERATION = 0x80131509;
export const TreeScope_Element = 1;
export const TreeScope_Children = 2;
export const TreeScope_Descendants = 4;
export const TreeScope_Subtree = 7;
export const ToggleState_Off = 0;
export const ToggleState_On = 1;
export const ToggleState_Indeterminate = 2;
export const ExpandCollapseState_Collapsed = 0;
export const ExpandCollapseState_Expanded = 1;
export const ExpandCollapseState_LeafNode = 3;
export const ScrollAmount_SmallDecrement = 1;
export const ScrollAmount_NoAmount = 2;
export const ScrollAmount_SmallIncrement = 4;
export const WindowVisualState_Maximized = 1;

// Active Accessibility
export const STATE_SYSTEM_UNAVAILABLE = 0x1;
export const STATE_SYSTEM_SELECTED = 2;
export const STATE_SYSTEM_CHECKED = 0x10;
export const STATE_SYSTEM_MIXED = 0x20;
export const STATE_SYSTEM_READONLY = 0x40;
export const STATE_SYSTEM_EXPANDED = 0x200;
export const STATE_SYSTEM_COLLAPSED = 0x400;
export const STATE_SYSTEM_BUSY = 0x800;
export const STATE_SYSTEM_SELECTABLE = 0x200000;
export const SELFLAG_TAKESELECTION = 2;
export const SELFLAG_ADDSELECTION = 8;
export const EVENT_SYSTEM_FOREGROUND = 3;
export const EVENT_SYSTEM_MINIMIZEEND = 0x17;
export const EVENT_OBJECT_CREATE = 0x8000;
export const EVENT_OBJECT_FOCUS = 0x8005;
export const EVENT_OBJECT_STATECHANGE = 0x800a;
export const EVENT_OBJECT_LOCATIONCHANGE = 0x800b;
export const EVENT_OBJECT_NAMECHANGE = 0x800c;
export const EVENT_OBJECT_VALUECHANGE = 0x800e;
export const WINEVENT_OUTOFCONTEXT = 0;
export const CHILDID_SELF = 0;
export const OBJID_WINDOW = 0;
export const OBJID_CLIENT = -4;
export const OBJID_CARET = -8;
export const OBJID_CURSOR = -9;

// Errors
export const ERROR_SUCCESS = 0;
export const ERROR_FILE_NOT_FOUND = 2;
export const ERROR_ACCESS_DENIED = 5;
export const ERROR_MORE_DATA = 234;
export const ERROR_NO_MORE_ITEMS = 259;
export const ERROR_ELEVATION_REQUIRED = 740;
export const ERROR_INVALID_WINDOW_HANDLE = 1400;
export const ERROR_TIMEOUT = 1460;
export const RPC_S_SERVER_UNAVAILABLE = 1722;
export const RPC_S_CALL_FAILED = 1726;

// Processes
export const CREATE_SUSPENDED = 4;
export const CREATE_UNICODE_ENVIRONMENT = 0x400;
export const EXTENDED_STARTUPINFO_PRESENT = 0x80000;
export const PROC_THREAD_ATTRIBUTE_HANDLE_LIST = 0x20002;
export const CREATE_NO_WINDOW = 0x8000000;
export const STARTF_USESTDHANDLES = 0x100;
export const GENERIC_READ = 0x80000000;
export const GENERIC_WRITE = 0x40000000;
export const FILE_READ_ATTRIBUTES = 0x80;
export const OPEN_EXISTING = 3;
export const HANDLE_FLAG_INHERIT = 1;
export const SYNCHRONIZE = 0x100000;
export const WAIT_OBJECT_0 = 0;
export const PROCESS_TERMINATE = 1;
export const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
export const PROCESS_VM_OPERATION = 8;
export const PROCESS_VM_READ = 0x10;
export const PROCESS_VM_WRITE = 0x20;
export const MEM_COMMIT = 0x1000;
export const MEM_RESERVE = 0x2000;
export const MEM_RELEASE = 0x8000;
export const PAGE_READWRITE = 4;
export const TH32CS_SNAPPROCESS = 2;
export const JobObjectBasicProcessIdList = 3;
export const JobObjectExtendedLimitInformation = 9;
export const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION = 0x400;
export const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000;
export const TOKEN_QUERY = 8;
export const TokenIntegrityLevel = 25;
export const SECURITY_MANDATORY_HIGH_RID = 0x3000;

// The registry
export const HKEY_CURRENT_USER = -0x7fffffff;
export const KEY_QUERY_VALUE = 1;
export const KEY_SET_VALUE = 2;
export const KEY_ENUMERATE_SUB_KEYS = 8;
export const DELETE = 0x10000;
export const REG_OPTION_NON_VOLATILE = 0;
export const REG_OPTION_OPEN_LINK = 8;
export const REG_LINK = 6;

// Sessions and desktops
export const DESKTOP_READOBJECTS = 1;
export const UOI_NAME = 2;
export const WTS_CURRENT_SESSION = 4294967295;
export const WTSSessionInfoEx = 25;
export const WTSDisconnected = 4;
export const WTS_SESSIONSTATE_LOCK = 0;

// Windows
export const GW_HWNDNEXT = 2;
export const GW_HWNDPREV = 3;
export const GW_OWNER = 4;
export const GA_PARENT = 1;
export const GA_ROOT = 2;
export const GWL_STYLE = -16;
export const GWL_EXSTYLE = -20;
export const GWL_ID = -12;
export const WS_CHILD = 0x40000000;
export const WS_POPUP = 0x80000000;
export const WS_VISIBLE = 0x10000000;
export const WS_DISABLED = 0x8000000;
export const WS_CAPTION = 0xc00000;
export const WS_BORDER = 0x800000;
export const WS_SYSMENU = 0x80000;
export const WS_GROUP = 0x20000;
export const WS_TABSTOP = 0x10000;
export const WS_HSCROLL = 0x100000;
export const WS_VSCROLL = 0x200000;
export const WS_EX_DLGMODALFRAME = 1;
export const WS_EX_TOPMOST = 8;
export const WS_EX_TRANSPARENT = 0x20;
export const WS_EX_TOOLWINDOW = 0x80;
export const WS_EX_LAYERED = 0x80000;
export const WS_EX_NOACTIVATE = 0x8000000;
export const LWA_ALPHA = 2;
export const PM_REMOVE = 1;
export const HWND_TOP = 0;
export const SW_MAXIMIZE = 3;
export const SW_SHOWNOACTIVATE = 4;
export const SW_SHOWMINNOACTIVE = 7;
export const SW_RESTORE = 9;
export const SWP_NOSIZE = 1;
export const SWP_NOMOVE = 2;
export const SWP_NOZORDER = 4;
export const SWP_NOACTIVATE = 0x10;
export const SWP_ASYNCWINDOWPOS = 0x4000;
export const DWMWA_EXTENDED_FRAME_BOUNDS = 9;
export const DWMWA_CLOAKED = 14;
export const HTTRANSPARENT = -1;
export const SMTO_NORMAL = 0;
export const SC_CLOSE = 0xf060;
export const GUI_INMENUMODE = 4;

// Displays and pixels
export const DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2 = -4;
export const MDT_EFFECTIVE_DPI = 0;
export const USER_DEFAULT_SCREEN_DPI = 96;
export const MONITORINFOF_PRIMARY = 1;
export const MONITOR_DEFAULTTONEAREST = 2;
export const SM_SWAPBUTTON = 23;
export const SM_XVIRTUALSCREEN = 76;
export const SM_YVIRTUALSCREEN = 77;
export const SM_CXVIRTUALSCREEN = 78;
export const SM_CYVIRTUALSCREEN = 79;
export const SRCCOPY = 0xcc0020;
export const CAPTUREBLT = 0x40000000;
export const DIB_RGB_COLORS = 0;
export const PW_RENDERFULLCONTENT = 2;

// The cursor
export const CURSOR_SHOWING = 1;

// The clipboard
export const CF_BITMAP = 2;
export const CF_METAFILEPICT = 3;
export const CF_PALETTE = 9;
export const CF_UNICODETEXT = 13;
export const CF_ENHMETAFILE = 14;
export const CF_OWNERDISPLAY = 0x80;
export const CF_GDIOBJLAST = 0x3ff;
export const GMEM_MOVEABLE = 2;
export const HWND_MESSAGE = -3;

// Input
export const INPUT_MOUSE = 0;
export const INPUT_KEYBOARD = 1;
export const MOUSEEVENTF_MOVE = 1;
export const MOUSEEVENTF_LEFTDOWN = 2;
export const MOUSEEVENTF_LEFTUP = 4;
export const MOUSEEVENTF_RIGHTDOWN = 8;
export const MOUSEEVENTF_RIGHTUP = 0x10;
export const MOUSEEVENTF_MIDDLEDOWN = 0x20;
export const MOUSEEVENTF_MIDDLEUP = 0x40;
export const MOUSEEVENTF_WHEEL = 0x800;
export const MOUSEEVENTF_HWHEEL = 0x1000;
export const MOUSEEVENTF_VIRTUALDESK = 0x4000;
export const MOUSEEVENTF_ABSOLUTE = 0x8000;
export const WHEEL_DELTA = 120;
export const KEYEVENTF_EXTENDEDKEY = 1;
export const KEYEVENTF_KEYUP = 2;
export const KEYEVENTF_UNICODE = 4;
export const LANG_CHINESE = 0x04;
export const LANG_JAPANESE = 0x11;
export const LANG_KOREAN = 0x12;
export const LANG_VIETNAMESE = 0x2a;
export const MAPVK_VK_TO_VSC = 0;

// Keys
export const WH_KEYBOARD_LL = 13;
export const WH_MOUSE_LL = 14;
export const HC_ACTION = 0;
export const VK_SHIFT = 0x10;
export const VK_CONTROL = 0x11;
export const VK_MENU = 0x12;
export const VK_SPACE = 0x20;
export const VK_PACKET = 0xe7;
export const VK_BACK = 8;
export const VK_TAB = 9;
export const VK_RETURN = 0xd;
export const VK_PAUSE = 0x13;
export const VK_CAPITAL = 0x14;
export const VK_ESCAPE = 0x1b;
export const VK_PRIOR = 0x21;
export const VK_NEXT = 0x22;
export const VK_END = 0x23;
export const VK_HOME = 0x24;
export const VK_LEFT = 0x25;
export const VK_UP = 0x26;
export const VK_RIGHT = 0x27;
export const VK_DOWN = 0x28;
export const VK_SNAPSHOT = 0x2c;
export const VK_INSERT = 0x2d;
export const VK_DELETE = 0x2e;
export const VK_LWIN = 0x5b;
export const VK_RWIN = 0x5c;
export const VK_APPS = 0x5d;
export const VK_NUMPAD0 = 0x60;
export const VK_MULTIPLY = 0x6a;
export const VK_ADD = 0x6b;
export const VK_SUBTRACT = 0x6d;
export const VK_DECIMAL = 0x6e;
export const VK_DIVIDE = 0x6f;
export const VK_F1 = 0x70;
export const VK_NUMLOCK = 0x90;
export const VK_SCROLL = 0x91;
export const VK_LSHIFT = 0xa0;
export const VK_RSHIFT = 0xa1;
export const VK_LCONTROL = 0xa2;
export const VK_RCONTROL = 0xa3;
export const VK_LMENU = 0xa4;
export const VK_RMENU = 0xa5;

export const MF_GRAYED = 0x1;
export const MF_DISABLED = 0x2;
export const MF_BYPOSITION = 0x400;
export const KF_FLAG_DONT_VERIFY = 0x4000;
