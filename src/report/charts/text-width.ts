/** Close to Helvetica and Arial. Measuring with no font makes a chart the same on every machine. */
export function textWidth(text: string, size = 12): number {
  let ems = 0;
  for (const letter of text) {
    if (" .,:;'!|ijlftI()[]/".includes(letter)) ems += 0.29;
    else if ("mwMW%@…".includes(letter)) ems += 0.9;
    else if (letter >= "A" && letter <= "Z") ems += 0.7;
    else if (letter >= "\u2E80") ems += 1.05;
    else ems += letter >= "\u0370" ? 0.62 : 0.556;
  }
  return ems * size;
}

export const widestOf = (texts: readonly string[], size = 12): number =>
  texts.reduce((most, text) => Math.max(most, textWidth(text, size)), 0);

/** Breaks a title between words. Whatever will not fit in four lines is left to run on and be cut. */
export function wrapped(text: string, width: number, size = 12): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length === 4 || (lines.length > 0 && textWidth(longer, size) < width)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
