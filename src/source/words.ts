/** The form in which names and labels are compared: case and a word processor's marks never matter. */
export function fold(text: string): string {
  if (/^[!-~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFC")
    .toUpperCase()
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑‒–—−]/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

export function thousands(count: number): string {
  return String(count).replace(/^-?\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${thousands(count)} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a, b and c", cut short where it would run on. */
export function listed(items: readonly string[], joiner = "and", most = 12): string {
  if (items.length > most) return `${items.slice(0, most).join(", ")} ${joiner} ${thousands(items.length - most)} more`;
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

/** Takes the power out of control and direction marks, which could rewrite a terminal or break an SVG. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, "\uFFFD");
}

/** Edits between two words, counting a swap of neighbours as one (Damerau, optimal string alignment). */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row.push(Math.min(above[j]! + 1, row[j - 1]! + 1, changed, swapped ? older[j - 2]! + 1 : Infinity));
    }
    [older, above] = [above, row];
  }
  return above[b.length]!;
}

/** The known word that is all but spelt as this one. Longer words may differ by more edits, up to `most`. */
export function nearest(word: string, known: Iterable<string>, most = 3): string | undefined {
  const wanted = fold(word).slice(0, 60);
  let best: string | undefined;
  let least = Math.min(most, Math.floor(wanted.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - wanted.length) >= least) continue;
    const distance = editDistance(wanted, fold(candidate));
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

/** A mend for an unknown word: the near one, or else all that there are. */
export function suggestion(word: string, known: readonly string[]): string | undefined {
  const near = nearest(word, known);
  if (near !== undefined) return `Did you mean "${near}"?`;
  return known.length > 0 ? `Choose from ${listed(known, "or")}.` : undefined;
}

/** A message as a page gives it: a page has an Effort menu, and no flags. */
export const withoutFlags = (message: string): string => message.replaceAll("--effort", "effort");
