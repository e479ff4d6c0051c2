/** Whether a name, where there is one, is of any use. */
import { type Element, foldText, groupBy, isMenuItem, looseName, type Role } from '@paneproof/model';
import { isCollection, isControl, isCustom, isIndicator, isItem, isText, takesFocus } from '../kinds.js';
import type { AuditTree } from '../tree.js';
import { count, quote } from '../wording.js';
import { review, type TreeRule } from './rule.js';

/** Axe.Windows draws the line here too. */
const LONGEST_NAME = 512;
const PRIVATE_USE = /\p{Co}/u;

const WIDGETS = 'Button|Box|Edit|Entry|Label|View|Widget|Slider|Bar|Item|Image|Area';
const PROGRAM_TEXT = [
  // System.Windows.Controls.Button, javax.swing.JButton[,0,0]
  /^(System|Microsoft|Windows|javax?)(\.\w+)+\.[A-Z]\w+([:[`, ].*)?$/s,
  // QPushButton, GtkEntry
  new RegExp(`^(Q|Gtk|Adw|J|wx)([A-Z][a-z]+)*(${WIDGETS})$`),
  // What a form designer calls a new control: pushButton_2, textBox1, button1
  new RegExp(`^([a-z]+(${WIDGETS})(_?\\d+)?|(button|label|entry|image)_?\\d+)$`),
  // An icon's file or its name in the theme
  /^[a-z0-9-]+-symbolic$|^gtk-[a-z-]+$/,
  // An object as JavaScript, Python and Java print it
  /^\[object \w+\]$|^<[\w.]+ object at 0x[0-9a-f]+.*>$|^(\w+\.)+[\w$]+@[0-9a-f]+$/i,
];

/** Words that can only mean the kind of control, and so must not end its name. */
const ROLE_WORDS: Partial<Record<Role, RegExp>> = {
  button: /\b(push ?|toggle ?)?button$/,
  checkbox: /\bcheck ?(box|button)$/,
  radio: /\bradio ?button$/,
  combobox: /\b(combo ?box|drop-?down)$/,
  textbox: /\b(text|edit) ?(box|field)$/,
  spinbutton: /\bspin ?(box|button)$/,
  slider: /\bslider$/,
  progressbar: /\bprogress ?bar$/,
  link: /\bhyperlink$/,
  list: /\blist ?(box|view)$/,
  tree: /\btree ?view$/,
  table: /\bdata ?grid$/,
};
/** Everyday words, as in "Mailing list" or "Periodic table". They fail only as the whole name. */
const EVERYDAY_WORDS = new Set(['list', 'table', 'tree', 'link', 'image', 'edit', 'menu', 'tab', 'switch', 'document']);

/** Its name is the author's wording, and not the user's data. */
function isNamedByAuthor(element: Element): boolean {
  const isWidget = isControl(element) || isCollection(element) || isIndicator(element) || isCustom(element);
  return element.name !== '' && (isWidget || element.role === 'img');
}

function repeatedRole({ name, role, roleDescription = '' }: Element): string | undefined {
  const [folded, own] = [looseName(name), foldText(roleDescription)];
  if (folded === own || (folded === (role === 'img' ? 'image' : role) && EVERYDAY_WORDS.has(folded))) return folded;
  if (own && !EVERYDAY_WORDS.has(own) && folded.endsWith(` ${own}`)) return own;
  return ROLE_WORDS[role]?.exec(folded)?.[0];
}

function mustDiffer(element: Element): boolean {
  return element.name !== '' && takesFocus(element) && !isItem(element) && !isText(element);
}

/** For each element, those in its container that a screen reader announces alike, itself included. */
function lookalikes(tree: AuditTree): Map<Element, Element[]> {
  const spoken = ({ role, name, description = '' }: Element): string => [role, looseName(name), description].join('\n');
  const containers = groupBy(tree.shown.filter(mustDiffer), (element) => tree.container(element));
  const groups = [...containers.values()].flatMap((siblings) => [...groupBy(siblings, spoken).values()]);
  return new Map(groups.flatMap((group) => group.map((element) => [element, group])));
}

export const nameQualityRules: TreeRule[] = [
  {
    id: 'name-from-code',
    severity: 'serious',
    wcag: '2.4.6',
    summary: 'A name must not be that of a class, a variable or an icon.',
    fix: 'Give it a name in the words of its user.',
    remedy: 'name',
    applies: (element) => isNamedByAuthor(element) || element.role === 'listitem' || element.role === 'treeitem',
    check(element) {
      const { name } = element;
      if (name.length > LONGEST_NAME || !PROGRAM_TEXT.some((pattern) => pattern.test(name))) return undefined;
      const message = `The name ${quote(name)} comes from the program's code.`;
      return isItem(element) ? review(`${message} Is that what the item shows?`) : message;
    },
  },
  {
    id: 'name-repeats-role',
    severity: 'minor',
    wcag: '2.4.6',
    summary: 'A name must not say what kind of control it is.',
    fix: 'Leave that word out: a screen reader says the role after the name.',
    applies: isNamedByAuthor,
    check(element) {
      const word = repeatedRole(element);
      return word && `The name ${quote(element.name)} repeats the role, ${quote(word)}.`;
    },
  },
  {
    id: 'name-icon-font',
    severity: 'serious',
    wcag: '1.1.1',
    summary: "A name or description must hold none of an icon font's private characters.",
    fix: 'Put what the icon means into words.',
    remedy: 'name',
    // A glyph inside a control is its picture.
    applies: (element, tree) => !isText(element) || !isControl(tree.container(element) ?? element),
    check(element) {
      const { name, description = '', roleDescription = '' } = element;
      const texts = { name, description, 'role description': roleDescription };
      const [part, text] = Object.entries(texts).find(([, each]) => PRIVATE_USE.test(each)) ?? [];
      if (!text) return undefined;
      const message = `The ${part} ${quote(text)} holds a private-use character, which cannot be spoken.`;
      return isText(element) || isItem(element) ? review(`${message} Is it only decoration?`) : message;
    },
  },
  {
    id: 'name-too-long',
    severity: 'minor',
    wcag: '2.4.6',
    summary: `A control's name must have at most ${LONGEST_NAME} characters.`,
    fix: 'Keep the name short, and move the rest into the description.',
    applies: (element) => isNamedByAuthor(element) || isMenuItem(element) || element.role === 'tab',
    check: ({ name }) =>
      name.length > LONGEST_NAME ? `The name has ${name.length} characters, all spoken at each visit.` : undefined,
  },
  {
    id: 'name-duplicate',
    severity: 'serious',
    wcag: '2.4.6',
    summary: 'Controls that take the focus in one container must differ in name.',
    fix: 'Give each a name or description of its own, or put each into a named group.',
    applies: mustDiffer,
    check(element, tree) {
      const { role, name } = element;
      const others = (tree.once(lookalikes).get(element)?.length ?? 1) - 1;
      if (others === 0) return undefined;
      const message = `It shares the name ${quote(name)} with ${count(others, `other ${role}`)} beside it.`;
      return role === 'link' ? review(`${message} Do they lead to the same place?`) : message;
    },
  },
  {
    id: 'name-repeats-parent',
    severity: 'moderate',
    wcag: '2.4.6',
    summary: 'A control must not have the role and name of the one that it is in.',
    fix: 'Expose one control, or give each a name of its own.',
    applies: mustDiffer,
    check(element, tree) {
      const outer = tree.container(element);
      if (outer?.role !== element.role || looseName(outer.name) !== looseName(element.name)) return undefined;
      return `It is inside another ${element.role} named ${quote(element.name)}.`;
    },
  },
];
