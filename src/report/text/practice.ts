// The words that mark whatever rests on practised play, which is never called best, or on rough mixes.
import type { Case, Outputs, QuestionResult, Result } from "../../result/result.js";
import { fold } from "../../source/words.js";

interface Marked {
  readonly practised?: true;
}

type AnyCase = Partial<Case> & { readonly outputs?: Outputs };

export const PRACTISED = "practised play";

export const PRACTICE_NOTE =
  "Results marked “practised play” come from players who learnt the game by playing it, and are not proved to play their best. The margins allow for the luck of practice as well as that of the dice.";

const ROUGH_NOTE =
  "The mixes that were found stop just short of best play, so what rests on them is not proved, and is rounded to suit.";

function casesOf(question: QuestionResult): readonly AnyCase[] {
  if (question.kind === "find") return question.answers.flatMap(({ tried }) => tried);
  if (question.kind === "best") return question.best;
  if (question.kind === "sensitivity") return [question, ...question.rows.flatMap(({ tried }) => tried)];
  return "cases" in question ? question.cases : [];
}

/** What to say first where any figure or output, in a question or not, rests on such mixes. */
export function roughNote({ figures, outputs, questions }: Result): string | undefined {
  const cases = questions.flatMap(casesOf);
  const parts = [{ figures, outputs }, ...cases].flatMap((each) => Object.values({ ...each.figures, ...each.outputs }));
  const tables = questions.flatMap((question): readonly { readonly roughness?: number }[] =>
    question.kind === "matrix" ? question.grids : question.kind === "tabulate" ? question.columns : [],
  );
  return [...parts, ...tables].some(({ roughness }) => roughness) ? ROUGH_NOTE : undefined;
}

export const marked = (text: string, part: Marked | undefined): string =>
  part?.practised ? `${text} (${PRACTISED})` : text;

export const anyPractised = (parts: readonly (Marked | undefined)[]): boolean => parts.some((part) => part?.practised);

/** Whether the players practise with the inputs as they stand. */
export const hasPractice = ({ players = {} }: Result): boolean =>
  Object.values(players).some(({ practice }) => practice);

export const restsOnPractice = (result: Result): boolean =>
  hasPractice(result) || anyPractised([...Object.values(result.figures), ...result.questions]);

/** A skill of "Best" is practised where it cannot be solved, and a table of skills would pass that off as best play. */
export function practiceProviso(question: QuestionResult): string | undefined {
  if (!question.practised) return undefined;
  const cases: readonly AnyCase[] = "cases" in question ? question.cases : [];
  const practised = cases.filter(({ figures, outputs }) => anyPractised(Object.values({ ...figures, ...outputs })));
  const asksBest = practised.some(({ inputs = {} }) =>
    Object.values(inputs).some((value) => typeof value === "string" && fold(value) === "best"),
  );
  const subject = practised.length > 0 && practised.length < cases.length ? "Some of this" : "This";
  const best = asksBest ? ", even with a skill of “Best”" : "";
  return `${subject} rests on ${PRACTISED}${best}.`;
}
