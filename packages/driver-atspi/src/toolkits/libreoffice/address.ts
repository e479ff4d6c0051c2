export interface Position {
  row: number;
  column: number;
}

const LETTERS = 26;
const FIRST_LETTER = 'A'.charCodeAt(0);

/** `B3` for row 2 and column 1. */
export function addressOf({ row, column }: Position): string {
  let letters = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / LETTERS))
    letters = String.fromCharCode(FIRST_LETTER + ((rest - 1) % LETTERS)) + letters;
  return `${letters}${row + 1}`;
}

/** The place of the cell that Calc calls so. */
export function positionOf(name: string): Position | undefined {
  const [, letters, digits] = /\b([A-Z]{1,3})(\d+)\b/.exec(name) ?? [];
  if (!letters) return undefined;
  const column = [...letters].reduce((sum, letter) => sum * LETTERS + letter.charCodeAt(0) - FIRST_LETTER + 1, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}
