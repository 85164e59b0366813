// Finds the view for each kind of question, and makes the parts of a report that come from those views.
import type { QuestionResult, Result, Verdict } from "../../result/result.js";
import { capitalised, plural } from "../../source/words.js";
import { aside, code, escaped, heading, html, paragraph, tableOf, type ReportBlock } from "../blocks.js";
import type { Palette } from "../charts/colours.js";
import { verdictCell, VERDICTS } from "../text/conditions.js";
import { marked, practiceProviso } from "../text/practice.js";
import { joined, settingText, valueText } from "../text/values.js";
import { leadingQuestions } from "./armies/leading.js";
import { armyMetagameView } from "./armies/metagame.js";
import { armyPriceView } from "./armies/price.js";
import { auditView } from "./audit.js";
import { bestView } from "./best.js";
import { compareView } from "./compare/index.js";
import { expectView } from "./expect.js";
import { findView } from "./find.js";
import { fitView } from "./fit.js";
import { luckView } from "./luck.js";
import { matrixView } from "./matrix.js";
import { metagameView } from "./metagame.js";
import { priceView } from "./roster/price.js";
import { sensitivityView } from "./sensitivity.js";
import { splitView } from "./split.js";
import { sweepView } from "./sweep.js";
import { tabulateView } from "./tabulate.js";
import type { Finding, QuestionView } from "./view.js";

/** A question over armies has a view of its own. */
type ViewName<Question extends QuestionResult> = Question extends { armies: true }
  ? `army ${Question["kind"]}`
  : Question["kind"];
type ResultByView = { [Question in QuestionResult as ViewName<Question>]: Question };

const VIEWS: { readonly [Name in keyof ResultByView]: QuestionView<ResultByView[Name]> } = {
  compare: compareView,
  split: splitView,
  sweep: sweepView,
  matrix: matrixView,
  find: findView,
  expect: expectView,
  luck: luckView,
  tabulate: tabulateView,
  fit: fitView,
  sensitivity: sensitivityView,
  best: bestView,
  price: priceView,
  metagame: metagameView,
  "army price": armyPriceView,
  "army metagame": armyMetagameView,
  audit: auditView,
};

const viewNamed = <Name extends keyof ResultByView>(name: Name): QuestionView<ResultByView[Name]> => VIEWS[name];

export const viewOf = (question: QuestionResult): QuestionView<QuestionResult> =>
  viewNamed("armies" in question ? `army ${question.kind}` : question.kind);

export const answerText = (question: QuestionResult, result: Result): string =>
  joined(viewOf(question).answer(question, result), practiceProviso(question));

export const missesTarget = (result: Result): boolean =>
  result.questions.some((question) => viewOf(question).target?.(question, result).verdict === "no");

export const findingsOf = (question: QuestionResult, result: Result): Finding[] =>
  viewOf(question).findings?.(question, result) ?? [];

function termBlocks(question: QuestionResult, result: Result): ReportBlock[] {
  const fixed = Object.keys(question.with);
  const terms = joined(
    fixed.length > 0 && `With ${escaped(settingText(fixed, question.with, result))}.`,
    question.given !== undefined && `Only where ${code(question.given)}.`,
  );
  return terms ? [html(`<p class="aside">${terms}</p>`)] : [];
}

function findingBlocks(finding: Finding, level: 2 | 3, terms: readonly ReportBlock[] = []): ReportBlock[] {
  const { title, texts, proviso, blocks = [] } = finding;
  const answers = texts.map((text) => paragraph(text, "answer"));
  return [heading(title, level), ...answers, ...(proviso ? [aside(proviso)] : []), ...terms, ...blocks];
}

/** A leading question's findings. Away from its section, each must say what it rests on. */
export function leadBlocks(question: QuestionResult, result: Result): ReportBlock[] {
  const practice = practiceProviso(question);
  const terms = [...termBlocks(question, result), ...(practice ? [aside(practice)] : [])];
  return findingsOf(question, result).flatMap((finding) => findingBlocks(finding, 2, terms));
}

export function questionBlocks(question: QuestionResult, result: Result, palette: Palette): ReportBlock[] {
  const view = viewOf(question);
  const findings = leadingQuestions(result).includes(question)
    ? [aside("What this found is at the top of the report.")]
    : findingsOf(question, result).flatMap((finding) => findingBlocks(finding, 3));
  return [
    heading(question.caption ?? view.title(question, result)),
    paragraph(answerText(question, result), "answer"),
    ...termBlocks(question, result),
    ...findings,
    ...view.blocks(question, result, palette),
  ];
}

const MISSES_FIRST: Readonly<Record<Verdict, number>> = { no: 0, unchecked: 1, close: 2, yes: 3 };

/** Every target of an analysis, for the top of its report. */
export function targetBlocks(result: Result): ReportBlock[] {
  const targets = result.questions
    .flatMap((question) => {
      const target = viewOf(question).target?.(question, result);
      return target ? [{ ...target, found: marked(target.found, question), caption: question.caption }] : [];
    })
    .sort((a, b) => MISSES_FIRST[a.verdict] - MISSES_FIRST[b.verdict]);
  if (targets.length === 0) return [];
  const tally = Object.entries(VERDICTS).flatMap(([verdict, { label }]) => {
    const { length } = targets.filter((each) => each.verdict === verdict);
    return length > 0 ? [`${length} ${label.toLowerCase()}`] : [];
  });
  const rows = targets.map(({ verdict, caption, wanted, found }) => [
    verdictCell(verdict),
    caption === undefined ? wanted : `${capitalised(valueText(caption))}: ${wanted}`,
    found,
  ]);
  const title = `${plural(targets.length, "balance target")}: ${tally.join(", ")}`;
  return [tableOf("targets", title, ["Verdict", "Target", "Found"], rows, { look: "verdicts" })];
}
