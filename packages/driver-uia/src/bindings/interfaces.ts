/** A method's place in its interface's table of functions, then the C types of its parameters after `this`. */
export type Method = readonly [slot: number, ...parameters: string[]];

export const CLASSES = {
  CUIAutomation: 'ff48dba4-60ef-4201-aa87-54103eef594e',
  CUIAutomation8: 'e22ad333-b25f-460c-83d0-0581107395c9',
  ApplicationActivationManager: '45ba127d-10a8-46ea-8ab7-56ea9078943c',
} as const;

/** The COM methods that the driver calls or implements. All return an HRESULT, except `AddRef` and `Release`. */
export const INTERFACES = {
  IUnknown: {
    iid: '00000000-0000-0000-c000-000000000046',
    methods: { QueryInterface: [0, 'REFIID', 'void**'], AddRef: [1], Release: [2] },
  },
  IUIAutomation: {
    iid: '30cbe57d-d9d0-452a-ab13-7ac5ac4825ee',
    methods: {
      ElementFromHandle: [6, 'UIA_HWND', 'IUIAutomationElement**'],
      ElementFromPointBuildCache: [11, 'POINT', 'IUIAutomationCacheRequest*', 'IUIAutomationElement**'],
      CreateTreeWalker: [13, 'IUIAutomationCondition*', 'IUIAutomationTreeWalker**'],
      CreateCacheRequest: [20, 'IUIAutomationCacheRequest**'],
      CreateTrueCondition: [21, 'IUIAutomationCondition**'],
      CreatePropertyCondition: [23, 'PROPERTYID', 'VARIANT', 'IUIAutomationCondition**'],
      CreateAndCondition: [25, 'IUIAutomationCondition*', 'IUIAutomationCondition*', 'IUIAutomationCondition**'],
      CreateOrCondition: [28, 'IUIAutomationCondition*', 'IUIAutomationCondition*', 'IUIAutomationCondition**'],
      CreateNotCondition: [31, 'IUIAutomationCondition*', 'IUIAutomationCondition**'],
      AddPropertyChangedEventHandlerNativeArray: [
        34,
        'IUIAutomationElement*',
        'enum TreeScope',
        'IUIAutomationCacheRequest*',
        'IUIAutomationPropertyChangedEventHandler*',
        'PROPERTYID*',
        'int',
      ],
      RemovePropertyChangedEventHandler: [36, 'IUIAutomationElement*', 'IUIAutomationPropertyChangedEventHandler*'],
      AddStructureChangedEventHandler: [
        37,
        'IUIAutomationElement*',
        'enum TreeScope',
        'IUIAutomationCacheRequest*',
        'IUIAutomationStructureChangedEventHandler*',
      ],
      RemoveStructureChangedEventHandler: [38, 'IUIAutomationElement*', 'IUIAutomationStructureChangedEventHandler*'],
      AddFocusChangedEventHandler: [39, 'IUIAutomationCacheRequest*', 'IUIAutomationFocusChangedEventHandler*'],
      RemoveFocusChangedEventHandler: [40, 'IUIAutomationFocusChangedEventHandler*'],
      get_ReservedNotSupportedValue: [54, 'IUnknown**'],
    },
  },
  IUIAutomation2: {
    iid: '34723aff-0c9d-49d0-9896-7ab52df8cd8a',
    methods: {
      put_AutoSetFocus: [59, 'BOOL'],
      put_ConnectionTimeout: [61, 'DWORD'],
      put_TransactionTimeout: [63, 'DWORD'],
    },
  },
  IUIAutomationElement: {
    iid: 'd22108aa-8ac5-49a5-837b-37bbb3d7591e',
    methods: {
      SetFocus: [3],
      GetRuntimeId: [4, 'SAFEARRAY**'],
      FindFirstBuildCache: [
        7,
        'enum TreeScope',
        'IUIAutomationCondition*',
        'IUIAutomationCacheRequest*',
        'IUIAutomationElement**',
      ],
      FindAllBuildCache: [
        8,
        'enum TreeScope',
        'IUIAutomationCondition*',
        'IUIAutomationCacheRequest*',
        'IUIAutomationElementArray**',
      ],
      BuildUpdatedCache: [9, 'IUIAutomationCacheRequest*', 'IUIAutomationElement**'],
      GetCurrentPropertyValueEx: [11, 'PROPERTYID', 'BOOL', 'VARIANT*'],
      GetCachedPropertyValueEx: [13, 'PROPERTYID', 'BOOL', 'VARIANT*'],
      GetCurrentPatternAs: [14, 'PATTERNID', 'REFIID', 'void**'],
      GetCachedChildren: [19, 'IUIAutomationElementArray**'],
    },
  },
  IUIAutomationElementArray: {
    iid: '14314595-b4bc-4055-95f2-58f2e42c9855',
    methods: {
      get_Length: [3, 'int*'],
      GetElement: [4, 'int', 'IUIAutomationElement**'],
    },
  },
  IUIAutomationCacheRequest: {
    iid: 'b32a92b5-bc25-4078-9c08-d7ee95c48e03',
    methods: {
      AddProperty: [3, 'PROPERTYID'],
      put_TreeScope: [7, 'enum TreeScope'],
      put_TreeFilter: [9, 'IUIAutomationCondition*'],
    },
  },
  IUIAutomationCondition: {
    iid: '352ffba8-0973-437c-a61f-f64cafd81df9',
    methods: {},
  },
  IUIAutomationTreeWalker: {
    iid: '4042c624-389c-4afc-a630-9df854a541fc',
    methods: {
      GetParentElementBuildCache: [9, 'IUIAutomationElement*', 'IUIAutomationCacheRequest*', 'IUIAutomationElement**'],
      GetFirstChildElementBuildCache: [
        10,
        'IUIAutomationElement*',
        'IUIAutomationCacheRequest*',
        'IUIAutomationElement**',
      ],
      GetNextSiblingElementBuildCache: [
        12,
        'IUIAutomationElement*',
        'IUIAutomationCacheRequest*',
        'IUIAutomationElement**',
      ],
      GetPreviousSiblingElementBuildCache: [
        13,
        'IUIAutomationElement*',
        'IUIAutomationCacheRequest*',
        'IUIAutomationElement**',
      ],
    },
  },
  IUIAutomationInvokePattern: {
    iid: 'fb377fbe-8ea6-46d5-9c73-6499642d3059',
    methods: {
      Invoke: [3],
    },
  },
  IUIAutomationValuePattern: {
    iid: 'a94cd8b1-0844-4cd6-9d2d-640537ab39e9',
    methods: {
      SetValue: [3, 'BSTR'],
    },
  },
  IUIAutomationRangeValuePattern: {
    iid: '59213f4f-7346-49e5-b120-80555987a148',
    methods: {
      SetValue: [3, 'double'],
    },
  },
  IUIAutomationTogglePattern: {
    iid: '94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70',
    methods: {
      Toggle: [3],
    },
  },
  IUIAutomationSelectionItemPattern: {
    iid: 'a8efa66a-0fda-421a-9194-38021f3578ea',
    methods: {
      Select: [3],
      AddToSelection: [4],
      RemoveFromSelection: [5],
    },
  },
  IUIAutomationSelectionPattern: {
    iid: '5ed5202e-b2ac-47a6-b638-4b0bf140d78e',
    methods: {
      GetCurrentSelection: [3, 'IUIAutomationElementArray**'],
    },
  },
  IUIAutomationExpandCollapsePattern: {
    iid: '619be086-1f4e-4ee4-bafa-210128738730',
    methods: {
      Expand: [3],
      Collapse: [4],
    },
  },
  IUIAutomationScrollPattern: {
    iid: '88f4d42a-e881-459d-a77c-73bbbb7e02dc',
    methods: {
      Scroll: [3, 'enum ScrollAmount', 'enum ScrollAmount'],
      SetScrollPercent: [4, 'double', 'double'],
    },
  },
  IUIAutomationScrollItemPattern: {
    iid: 'b488300f-d015-4f19-9c29-bb595e3645ef',
    methods: {
      ScrollIntoView: [3],
    },
  },
  IUIAutomationTextPattern: {
    iid: '32eba289-3583-42c9-9c59-3b6d9a1e9b6a',
    methods: {
      GetSelection: [5, 'IUIAutomationTextRangeArray**'],
      get_DocumentRange: [7, 'IUIAutomationTextRange**'],
    },
  },
  IUIAutomationTextRange: {
    iid: 'a543cc6a-f4ae-494b-8239-c814481187a8',
    methods: {
      GetText: [12, 'int', 'BSTR*'],
    },
  },
  IUIAutomationTextRangeArray: {
    iid: 'ce4ae76a-e717-4c98-81ea-47371d028eb6',
    methods: {
      get_Length: [3, 'int*'],
      GetElement: [4, 'int', 'IUIAutomationTextRange**'],
    },
  },
  IUIAutomationGridPattern: {
    iid: '414c3cdc-856b-4f5b-8538-3131c6302550',
    methods: {
      GetItem: [3, 'int', 'int', 'IUIAutomationElement**'],
    },
  },
  IUIAutomationTablePattern: {
    iid: '620e691c-ea96-4710-a850-754b24ce2417',
    methods: {
      GetCurrentColumnHeaders: [4, 'IUIAutomationElementArray**'],
    },
  },
  IUIAutomationItemContainerPattern: {
    iid: 'c690fdb2-27a8-423c-812d-429773c9084e',
    methods: {
      FindItemByProperty: [3, 'IUIAutomationElement*', 'PROPERTYID', 'VARIANT', 'IUIAutomationElement**'],
    },
  },
  IUIAutomationVirtualizedItemPattern: {
    iid: '6ba3d7a6-04cf-4f11-8793-a8d1cde9969f',
    methods: {
      Realize: [3],
    },
  },
  IUIAutomationWindowPattern: {
    iid: '0faef453-9208-43ef-bbb2-3b485177864f',
    methods: {
      SetWindowVisualState: [5, 'enum WindowVisualState'],
    },
  },
  IUIAutomationLegacyIAccessiblePattern: {
    iid: '828055ad-355b-4435-86d5-3b51c14a9b1b',
    methods: {
      Select: [3, 'LONG'],
      DoDefaultAction: [4],
      SetValue: [5, 'LPCWSTR'],
    },
  },
  IUIAutomationFocusChangedEventHandler: {
    iid: 'c270f6b5-5c69-4290-9745-7a7f97169468',
    methods: { HandleFocusChangedEvent: [3, 'IUIAutomationElement*'] },
  },
  IUIAutomationStructureChangedEventHandler: {
    iid: 'e81d1b4e-11c5-42f8-9754-e7036c79f054',
    methods: {
      HandleStructureChangedEvent: [3, 'IUIAutomationElement*', 'enum StructureChangeType', 'SAFEARRAY*'],
    },
  },
  IUIAutomationPropertyChangedEventHandler: {
    iid: '40cd37d4-c756-4b0c-8c6f-bddfeeb13b50',
    methods: {
      HandlePropertyChangedEvent: [3, 'IUIAutomationElement*', 'PROPERTYID', 'VARIANT'],
    },
  },
  IApplicationActivationManager: {
    iid: '2e941141-7f97-4756-ba1d-9decde894a3d',
    methods: {
      ActivateApplication: [3, 'LPCWSTR', 'LPCWSTR', 'ACTIVATEOPTIONS', 'DWORD*'],
    },
  },
} as const satisfies Record<string, { iid: string; methods: Record<string, Method> }>;

export type InterfaceName = keyof typeof INTERFACES;
