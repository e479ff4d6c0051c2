/** Longer text is compared by its start, which bounds the cost. */
const COMPARED_LENGTH = 60;

/** Insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = (last[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? (beforeLast[j - 2] ?? 0) + 1 : replace;
      row.push(Math.min((last[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1, replace, swap));
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

/** From 0 for nothing in common to 1 for the same text, whatever its letter case. */
export function similarity(first: string, second: string): number {
  const a = first.slice(0, COMPARED_LENGTH).toLowerCase();
  const b = second.slice(0, COMPARED_LENGTH).toLowerCase();
  if (a === b) return 1;
  const byEdits = 1 - editDistance(a, b) / Math.max(a.length, b.length);
  const oneHoldsTheOther = Math.min(a.length, b.length) > 2 && (a.includes(b) || b.includes(a));
  return oneHoldsTheOther ? Math.max(byEdits, 0.6) : byEdits;
}

/** ` Did you mean "button"?`, or nothing where no choice is close. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  let best = { choice: '', score: 0.49 };
  for (const choice of choices) {
    const score = similarity(word, choice);
    if (score > best.score) best = { choice, score };
  }
  return best.choice && ` Did you mean "${best.choice}"?`;
}
