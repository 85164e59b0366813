// `find best`: the settings of some inputs that make a figure highest, or lowest.
import { bounded, exactOrder, isSettled, type ExactNumber } from "../../result/basis.js";
import { fault } from "../../source/fault.js";
import type { QuestionOf } from "../../syntax/tree.js";
import { Arena } from "../search/arena.js";
import { bestOf } from "../search/best-of.js";
import { factorsOf } from "../search/factors.js";
import type { Asked, Subject } from "./question.js";

type Question = Extract<QuestionOf<"find">, { end: "most" | "least" }>;

const PLACES = 10;
/** What the search may cost at an effort of 1, and then the figures of its finalists. See `Arena`. */
const [SEARCH, FINALS] = [1.2e10, 3e9];

export function askBest(question: Question, { base, formulas }: Subject): Asked<"best"> {
  const figure = formulas.figure(question.figure);
  const start = base.under(question);
  const factors = factorsOf(question.inputs, question, start);
  const searched = question.inputs.map(({ name }) => start.compiler.settable(name.text).name);
  const sign = question.end === "least" ? -1 : 1;
  const { given, span } = question;
  return {
    scenarios: [start],
    async answer(runner) {
      const arena = new Arena(runner, figure, start, factors, span);
      const settings = factors.reduce((product, { count }) => product * (count ?? Infinity), 1);
      const budget = SEARCH * arena.effort;
      const { ranked, tried, complete } = await arena.search(settings, budget, () =>
        bestOf({
          factors,
          budget: arena.exact ? 2 * budget : arena.within(budget),
          exact: arena.exact,
          stream: arena.stream("best"),
          places: PLACES + 4,
          finalists: PLACES,
          allows: given && ((point) => arena.scenarioAt(point).meets(given)),
          costOf: (trials) => arena.costOf(trials),
          async score(points, trials, dice) {
            const values = await arena.estimates(points.map((point, at) => ({ point, trials, dice: dice(at) })));
            return values.map((value) => sign * value);
          },
        }),
      );
      if (tried.size === 0)
        throw fault(
          given!.span,
          `No combination of inputs ${complete ? "meets" : "was found that meets"} this condition.`,
        );
      const finalists = ranked.slice(0, PLACES).map(({ point }) => point);
      const found = finalists.length > 0 ? await arena.figures(finalists, FINALS * arena.effort) : [];
      const numeric = found.flatMap((each, at) => {
        const { value } = each.exact ?? each.simulated ?? {};
        if (typeof value === "string")
          throw fault(question.figure.span, `find best needs a number, but ${figure.name.text} is a label.`);
        return typeof value === "number"
          ? [{ point: finalists[at]!, figure: each, bounds: bounded(each, found.length) }]
          : [];
      });
      if (numeric.length === 0)
        throw fault(
          question.figure.span,
          `find best needs a number, but ${figure.name.text} had none in any setting that was tried.`,
          "Measure one, as with chance(…) or mean(…).",
        );
      const central = ({ bounds, figure: own }: (typeof numeric)[number]): ExactNumber =>
        isSettled(own) ? bounds.low : bounds;
      numeric.sort((a, b) => sign * exactOrder(central(b), central(a)));
      // A setting drops to a new rank only where the first of the last rank is surely better.
      let leader = 0;
      const best = numeric.map(({ point, figure: own, bounds }, at) => {
        const ahead = numeric[leader]!.bounds;
        if ((sign > 0 ? exactOrder(ahead.low, bounds.high) : exactOrder(bounds.low, ahead.high)) > 0) leader = at;
        const { inputs } = arena.scenarioAt(point);
        return {
          rank: leader + 1,
          inputs: Object.fromEntries(searched.map((name) => [name, inputs[name]!])),
          figures: { [figure.name.text]: own },
        };
      });
      const counted = Number.isSafeInteger(settings) ? settings : null;
      return {
        name: figure.name.text,
        wants: question.end,
        searched,
        best,
        complete,
        tried: tried.size,
        settings: counted,
      };
    },
  };
}
