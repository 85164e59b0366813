// Finds the view for each kind of question, and makes the parts of a report that come from those views.
import type { QuestionResult, Result, Verdict } from "../../result/result.js";
import { capitalised, plural } from "../../source/words.js";
import { aside, heading, paragraph, tableOf, type ReportBlock, type ReportSection } from "../blocks.js";
import type { Palette } from "../charts/colours.js";
import { verdictCell, VERDICTS } from "../text/conditions.js";
import { marked, practiceProviso } from "../text/practice.js";
import { formulaText, joined, settingClause, valueText } from "../text/values.js";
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

function termsText(question: QuestionResult, result: Result): string {
  const fixed = Object.keys(question.with);
  return joined(
    fixed.length > 0 && `With ${settingClause(fixed, question.with, result)}.`,
    question.given !== undefined && `Only where ${formulaText(question.given, result)}.`,
  );
}

const asides = (...texts: (string | undefined)[]): ReportBlock[] => texts.flatMap((text) => (text ? aside(text) : []));

function findingBlocks(finding: Finding, level: 2 | 3, terms = ""): ReportBlock[] {
  const { title, texts, proviso, blocks = [] } = finding;
  return [
    heading(title, level),
    ...texts.map((text) => paragraph(text, "answer")),
    ...asides(proviso, terms),
    ...blocks,
  ];
}

const gistOf = ({ gist, texts }: Finding): string => gist ?? texts.join(" ");

/** Away from its section, a finding must say what it rests on. */
const footingOf = (question: QuestionResult, result: Result): string =>
  joined(termsText(question, result), practiceProviso(question));

/** A leading question's findings, each as a section. */
export function leadSections(question: QuestionResult, result: Result): ReportSection[] {
  const footing = footingOf(question, result);
  return findingsOf(question, result).map((finding) => ({
    id: `findings ${finding.title}`,
    blocks: findingBlocks(finding, 2, footing),
    finding: joined(gistOf(finding), footing),
    practised: question.practised,
  }));
}

export function questionSection(question: QuestionResult, result: Result, palette: Palette): Omit<ReportSection, "id"> {
  const [view, findings] = [viewOf(question), findingsOf(question, result)];
  const leads = leadingQuestions(result).includes(question);
  const gist = findings[0] ? gistOf(findings[0]) : (view.gist ?? view.answer)(question, result);
  return {
    blocks: [
      heading(question.caption ?? view.title(question, result)),
      paragraph(answerText(question, result), "answer"),
      ...asides(termsText(question, result)),
      ...(leads
        ? asides("What this found is at the top of the report.")
        : findings.flatMap((each) => findingBlocks(each, 3))),
      ...view.blocks(question, result, palette),
    ],
    finding: leads ? undefined : joined(gist, footingOf(question, result)),
    missed: view.target?.(question, result).verdict === "no",
    practised: question.practised,
  };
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
  return [tableOf("targets", title, ["Verdict", "Target", "Found"], rows, { look: "folded on screen" })];
}
