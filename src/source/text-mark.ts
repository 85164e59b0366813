// The mark that keeps a spreadsheet from taking text for something else. Exports add it, and the reader of sheets takes it off.
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
const PLAIN_NUMBER = /^[-+]?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** A space of no width. An apostrophe hides only when it is typed: in a file or a paste it stays in sight. */
export const TEXT_MARK = "\u200B";

const FORMULA = /^\s*[-=+@]|^[\t\r]/;
/** Such as 1/3, 3:1, 1-3, 1 1/2, 2 March, May 5, 3 pm, 1e5 and 00, and an accountant's 4- and (4). */
const CONVERTED = new RegExp(
  `^(?:\\d+(?:(?: ?[-/:.] ?| |e\\+?)\\d+)*[-:]?(?: ?[ap]m?)?|\\(\\d+\\)|\\d+[-/. ]*${MONTH}[-/., \\d]*|${MONTH}[-/. ]*\\d[-/., \\d]*)$`,
  "i",
);
/** The mark that people type, and that other programs write. */
const APOSTROPHE = new RegExp(`^'(?='*(?:[-=+@\\d]|${MONTH}[-/. ]*\\d))`, "i");

/** Marks text that a spreadsheet would run as a formula, or turn into a date, a time or another number. */
export const markedAsText = (text: string): string =>
  !PLAIN_NUMBER.test(text) && (FORMULA.test(text) || CONVERTED.test(text.trim()) || APOSTROPHE.test(text))
    ? TEXT_MARK + text
    : text;

export const unmarked = (cell: string): string =>
  cell.startsWith(TEXT_MARK) ? cell.slice(1) : cell.replace(APOSTROPHE, "");
