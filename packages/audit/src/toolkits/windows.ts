/** Toolkits that only UI Automation shows. */
import { standard, type Toolkit } from './toolkit.js';

export const win32: Toolkit = {
  ...standard,
  isBuiltIn: (element, tree) => standard.isBuiltIn(element, tree) || element.nativeRole === 'Thumb',
  firstIsOnTop: true,
  remedies: {
    name: 'In Win32: the window text, or IAccPropServices::SetHwndPropStr.',
    label: 'In Win32: put a static text right before the field in the tab order.',
    focus: 'In Win32: the style WS_TABSTOP.',
    order: "In Win32: the order of the controls in the dialog's template.",
  },
};

export const winForms: Toolkit = {
  ...win32,
  // Its track bar has no RangeValue pattern.
  exempt: { 'action-missing': ({ role }) => role === 'slider' },
  remedies: {
    name: 'In Windows Forms: AccessibleName.',
    label: 'In Windows Forms: a Label with the TabIndex before the field, or AccessibleName.',
    role: 'In Windows Forms: AccessibleRole.',
    focus: 'In Windows Forms: TabStop.',
    order: 'In Windows Forms: TabIndex.',
  },
};

export const xaml: Toolkit = {
  ...win32,
  firstIsOnTop: false,
  remedies: {
    name: 'In XAML: AutomationProperties.Name.',
    label: 'In XAML: AutomationProperties.LabeledBy.',
    role: 'In XAML: an AutomationPeer that overrides GetAutomationControlTypeCore.',
    focus: 'In XAML: IsTabStop, and in WPF also Focusable.',
    order: 'In XAML: TabIndex.',
  },
};
