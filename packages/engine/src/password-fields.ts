import { flatten, hasState, type LiveElement, typedTexts } from '@paneproof/model';

/** One launch's password fields. A field stays one after "Show password" has revealed it. */
export class PasswordFields {
  /** How often each has been typed into, by its element's key. */
  readonly typed = new Map<string, number>();

  includes(element: LiveElement): boolean {
    return hasState(element, 'password') || this.typed.has(element.key);
  }

  /** Remembers those in a tree. */
  see(root: LiveElement): void {
    for (const element of flatten(root))
      if (hasState(element, 'password')) this.typed.set(element.key, this.typed.get(element.key) ?? 0);
  }

  /** Remembers those in a tree, and takes the text out of each that "Show password" has revealed. */
  conceal(root: LiveElement): LiveElement {
    this.see(root);
    for (const field of flatten(root).filter((each) => this.includes(each) && !hasState(each, 'password'))) {
      Object.assign(field, { value: undefined, text: undefined, selectedText: undefined });
      field.states = [...field.states, 'password'];
    }
    return root;
  }

  /** A revealed field may hold another text than was typed, as when it has cut that. */
  maskRevealed(root: LiveElement): void {
    for (const { key, value } of this.typed.size > 0 ? flatten(root) : [])
      if (value && this.typed.get(key)) typedTexts.addPassword({ text: value });
  }

  countTyping({ key }: LiveElement): void {
    this.typed.set(key, (this.typed.get(key) ?? 0) + 1);
  }
}
