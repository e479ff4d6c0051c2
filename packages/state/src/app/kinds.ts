/** The kinds of control that a state tells apart. */
import { isMenuItem, type Role } from '@paneproof/model';

type HasRole = { role: Role };

const CHECKABLE = new Set<Role>(['checkbox', 'switch', 'radio', 'button']);
const DISPLAYS = new Set<Role>(['text', 'heading', 'status', 'alert', 'img', 'progressbar', 'meter', 'timer']);

export const isRadio = ({ role }: HasRole): boolean => role === 'radio' || role === 'menuitemradio';

/** Some toolkits tell a toggle button or check item from a plain one only while it is checked. */
export const mayBeChecked = (control: HasRole): boolean => CHECKABLE.has(control.role) || isMenuItem(control);

/** It shows something that only the app can set. */
export const isDisplay = ({ role }: HasRole): boolean => DISPLAYS.has(role);
