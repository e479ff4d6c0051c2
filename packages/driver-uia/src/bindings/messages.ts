/** The messages and styles of windows and classic controls, under their names in the Windows SDK. */

// Any window
export const WM_NULL = 0;
export const WM_CLOSE = 0x10;
export const WM_QUIT = 0x12;
export const WM_INITDIALOG = 0x110;
export const DS_CENTER = 0x800;
export const WM_GETTEXT = 0xd;
export const WM_GETTEXTLENGTH = 0xe;
export const WM_NCHITTEST = 0x84;
export const DM_GETDEFID = 0x400;
export const DC_HASDEFID = 0x534b;
export const IDOK = 1;
export const WM_COMMAND = 0x111;
export const WM_SYSCOMMAND = 0x112;
export const WM_KEYDOWN = 0x100;
export const WM_KEYUP = 0x101;
export const WM_SETFOCUS = 0x7;
export const WM_KILLFOCUS = 0x8;
export const WM_SYSKEYDOWN = 0x104;
export const WM_LBUTTONDOWN = 0x201;
export const WM_LBUTTONUP = 0x202;
export const WM_RBUTTONDOWN = 0x204;
export const WM_RBUTTONUP = 0x205;
export const WM_MBUTTONDOWN = 0x207;
export const WM_MBUTTONUP = 0x208;
export const WM_HSCROLL = 0x114;
export const WM_VSCROLL = 0x115;
export const SB_HORZ = 0;
export const SB_VERT = 1;
export const SB_CTL = 2;
export const SBS_VERT = 1;
export const SB_LINEUP = 0;
export const SB_LINEDOWN = 1;
export const SB_PAGEUP = 2;
export const SB_PAGEDOWN = 3;
export const SB_THUMBPOSITION = 4;
export const SB_THUMBTRACK = 5;
export const SB_TOP = 6;
export const SB_ENDSCROLL = 8;
export const SIF_ALL = 0x17;

// Buttons and static controls
export const BS_TYPEMASK = 0xf;
export const BS_CHECKBOX = 2;
export const BS_AUTOCHECKBOX = 3;
export const BS_RADIOBUTTON = 4;
export const BS_3STATE = 5;
export const BS_AUTO3STATE = 6;
export const BS_GROUPBOX = 7;
export const BS_AUTORADIOBUTTON = 9;
export const BS_PUSHLIKE = 0x1000;
export const BM_GETCHECK = 0xf0;
export const BM_SETCHECK = 0xf1;
export const BM_CLICK = 0xf5;
export const BN_CLICKED = 0;
export const BST_UNCHECKED = 0;
export const BST_CHECKED = 1;
export const SS_TYPEMASK = 0x1f;
export const SS_ICON = 3;
export const SS_BITMAP = 0xe;
export const SS_NOPREFIX = 0x80;

// Edit controls
export const ES_MULTILINE = 4;
export const ES_PASSWORD = 0x20;
export const ES_AUTOHSCROLL = 0x80;
export const ES_READONLY = 0x800;
export const EN_CHANGE = 0x300;
export const EM_GETSEL = 0xb0;
export const EM_SETSEL = 0xb1;
export const EM_REPLACESEL = 0xc2;
export const EM_GETPASSWORDCHAR = 0xd2;
export const EM_GETCUEBANNER = 0x1502;

// Combo boxes and list boxes
export const CBS_OWNERDRAWFIXED = 0x10;
export const CBS_OWNERDRAWVARIABLE = 0x20;
export const CBS_HASSTRINGS = 0x200;
export const CB_GETCOUNT = 0x146;
export const CB_GETCURSEL = 0x147;
export const CB_GETLBTEXT = 0x148;
export const CB_GETLBTEXTLEN = 0x149;
export const CB_SETCURSEL = 0x14e;
export const CB_SHOWDROPDOWN = 0x14f;
export const CB_GETDROPPEDSTATE = 0x157;
export const CBN_SELCHANGE = 1;
export const CBN_SELENDOK = 9;
export const LBS_MULTIPLESEL = 8;
export const LBS_EXTENDEDSEL = 0x800;
export const LBS_OWNERDRAWFIXED = 0x10;
export const LBS_OWNERDRAWVARIABLE = 0x20;
export const LBS_HASSTRINGS = 0x40;
export const LBS_NOTIFY = 1;
export const LB_ADDSTRING = 0x180;
export const LB_SETSEL = 0x185;
export const LB_SETCURSEL = 0x186;
export const LB_GETSEL = 0x187;
export const LB_GETCURSEL = 0x188;
export const LB_GETTEXT = 0x189;
export const LB_GETTEXTLEN = 0x18a;
export const LB_GETCOUNT = 0x18b;
export const LB_GETTOPINDEX = 0x18e;
export const LB_GETSELITEMS = 0x191;
export const LB_SETTOPINDEX = 0x197;
export const LB_GETITEMRECT = 0x198;
export const LBN_SELCHANGE = 1;

// Track bars, progress bars and up-down controls
export const TBS_VERT = 2;
export const TBM_GETPOS = 0x400;
export const TBM_GETRANGEMIN = 0x401;
export const TBM_GETRANGEMAX = 0x402;
export const TBM_SETPOS = 0x405;
export const PBM_GETRANGE = 0x407;
export const PBM_GETPOS = 0x408;
export const UDM_GETRANGE32 = 0x470;
export const UDM_GETPOS32 = 0x472;

// Tab controls and status bars
export const TCM_GETITEMCOUNT = 0x1304;
export const TCM_GETITEMW = 0x133c;
export const TCM_GETITEMRECT = 0x130a;
export const TCM_GETCURSEL = 0x130b;
export const TCM_SETCURFOCUS = 0x1330;
export const TCIF_TEXT = 1;
export const SB_GETPARTS = 0x406;
export const SB_GETRECT = 0x40a;
export const SB_GETTEXTLENGTHW = 0x40c;
export const SB_GETTEXTW = 0x40d;

// List views
export const LVS_TYPEMASK = 3;
export const LVS_REPORT = 1;
export const LVM_GETITEMCOUNT = 0x1004;
export const LVM_GETNEXTITEM = 0x100c;
export const LVM_GETITEMRECT = 0x100e;
export const LVM_ENSUREVISIBLE = 0x1013;
export const LVM_GETHEADER = 0x101f;
export const LVM_GETTOPINDEX = 0x1027;
export const LVM_GETCOUNTPERPAGE = 0x1028;
export const LVM_SETITEMSTATE = 0x102b;
export const LVM_GETITEMSTATE = 0x102c;
export const LVM_GETITEMTEXTW = 0x1073;
export const LVNI_SELECTED = 2;
export const LVIS_FOCUSED = 1;
export const LVIS_SELECTED = 2;
export const HDM_GETITEMCOUNT = 0x1200;
export const HDM_GETITEMRECT = 0x1207;
export const HDM_GETITEMW = 0x120b;
export const HDI_TEXT = 2;

// Tree views
export const TVM_EXPAND = 0x1102;
export const TVM_GETITEMRECT = 0x1104;
export const TVM_GETNEXTITEM = 0x110a;
export const TVM_SELECTITEM = 0x110b;
export const TVM_ENSUREVISIBLE = 0x1114;
export const TVM_GETITEMW = 0x113e;
export const TVM_GETITEMSTATE = 0x1127;
export const TVE_COLLAPSE = 1;
export const TVE_EXPAND = 2;
export const TVGN_ROOT = 0;
export const TVGN_NEXT = 1;
export const TVGN_CHILD = 4;
export const TVGN_CARET = 9;
export const TVIF_TEXT = 1;
export const TVIF_STATE = 8;
export const TVIF_CHILDREN = 0x40;
export const TVIS_SELECTED = 2;
export const TVIS_EXPANDED = 0x20;
export const TVIS_EXPANDEDONCE = 0x40;

export const TB_GETBUTTON = 0x417;
export const TB_BUTTONCOUNT = 0x418;
export const TB_GETITEMRECT = 0x41d;
export const TBSTATE_ENABLED = 0x4;
