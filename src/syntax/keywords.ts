// The language's own words, which the editor shares. A template is what the editor offers to follow a word.

/** These can never be names. None may be added, since a released file may use any other word as one. */
export const RESERVED: ReadonlySet<string> = new Set(
  "if then else while repeat until for in break return and or not true false given mod".split(" "),
);

/** Special only within a statement that has a place for them. */
export const CLAUSE_WORDS: readonly string[] =
  "over with where on by from step shift clamp smallest largest best columns continue wants most least plays habit seen".split(
    " ",
  );

/** The words that open a statement anywhere, unless they are used as names, with their templates. */
export const STATEMENT_WORDS: ReadonlyMap<string, string> = new Map([
  ["track", "${name} = ${value}"],
  ["say", '"${words}"'],
  ["secret", '${name} = ${value} seen by "${Red}"'],
  ["reveal", "${name}"],
]);

/** The words that open a top-level statement other than a question, with their templates. A question's is in questions.ts. */
export const DECLARATIONS = {
  title: '"${My rule}"',
  note: '"${words}"',
  use: '"${rules.odds}"',
  input: '${name} = ${value} in ${low}..${high} "${Caption}"',
  output: "${name} = ${2d6}",
  ask: "${name} = chance(${condition})",
  player: '"${Red}" wants most ${score}',
  rule: "${name}(${values}) {\n\treturn ${result}\n}",
  table: "${name} on d6 {\n\t1..3: ${low}\n\t4..6: ${high}\n}",
  data: '${units} from "${units.csv}"',
} as const;
