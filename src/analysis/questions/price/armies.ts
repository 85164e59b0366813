// Prices for units in mixed armies: what each is worth, new prices where that is clearly not what it costs, and the
// metagame before and after.
import { fault } from "../../../source/fault.js";
import type { QuestionOf } from "../../../syntax/tree.js";
import { Arena } from "../../search/arena.js";
import { Lists } from "../../search/lists.js";
import { armyFactors, armyMetagame } from "../metagame/armies.js";
import type { Asked, Subject } from "../question.js";
import { columnOf, PriceList } from "./price-list.js";
import { worthsIn } from "./worth.js";

export function askArmyPrice(question: QuestionOf<"price">, { base, formulas }: Subject): Asked<"price"> | undefined {
  const start = base.under(question);
  const factors = armyFactors(question, start);
  if (!factors) return undefined;
  const [sheet, column] = columnOf(question, start);
  const stranger = factors.findIndex(
    (each) => !(each instanceof Lists && each.armies.sheet === sheet && each.armies.column === column),
  );
  if (stranger >= 0) {
    const { text, span } = question.over[stranger]!.name;
    const prices = question.column.name.text;
    throw fault(
      span,
      `${text} is not an army that is bought at the prices in ${prices}.`,
      `Give both inputs in armies(${prices}, …).`,
    );
  }
  const list = new PriceList(
    question,
    start,
    sheet.rows.map((_, at) => at + 1),
  );
  const { costs } = (factors[0] as Lists).armies;
  const edited = costs.findIndex((cost, unit) => cost !== list.was[unit]);
  if (edited >= 0)
    throw fault(
      question.span,
      `The price of ${list.names[edited]!} is set to ${costs[edited]!} here, so price cannot try others.`,
      `Put that price in ${sheet.file}.`,
    );
  const figure = formulas.figure(question.figure);
  const offered = list.offered.filter((price) => price > 0);
  if (offered.length === 0)
    throw fault(
      question.column.name.span,
      "Every price on offer is 0 or less, but a unit in an army must cost something.",
    );
  return {
    scenarios: [start],
    over: [],
    async answer(runner) {
      const { was, names, kept } = list;
      const part = (from: number, to: number) => (done: number) =>
        runner.progress.beginPart(from + (to - from) * done, to);
      const arena = new Arena(runner, figure, start, factors, question.span);
      const before = await armyMetagame(runner, arena, question.figure.span, part(0, 0.4));
      const { worths, pairs, matchUps } = await arena.search(Infinity, 0, () => worthsIn(arena, was, kept));
      // A unit that is poor in most company may be the heart of the best list, which a lower price would make better still.
      const isKey = (unit: number): boolean =>
        worths[unit] !== null &&
        worths[unit]!.high < was[unit]! &&
        pairs.some(({ rows }) => rows.includes(unit)) &&
        before.sides.some(({ units }) => units[names[unit]!]!.taken === "always");
      const now = was.map((price, unit) => {
        const worth = worths[unit];
        if (isKey(unit) || !worth || (worth.low <= price && price <= worth.high)) return price;
        return [price, ...offered].reduce((a, b) => (Math.abs(b - worth.value) < Math.abs(a - worth.value) ? b : a));
      });
      const repriced = now.every((price, unit) => price === was[unit]) ? undefined : list.priced(start, now, "armies");
      const next = repriced && new Arena(runner, figure, repriced, armyFactors(question, repriced)!, question.span);
      const after = next ? await armyMetagame(runner, next, question.figure.span, part(0.6, 1)) : before;
      return {
        ...list.described(figure),
        armies: true,
        prices: Object.fromEntries(
          names.map((name, unit) => [
            name,
            { was: was[unit]!, now: now[unit]!, worth: worths[unit]!, onlyInPairs: isKey(unit) || undefined },
          ]),
        ),
        pairs: pairs.map(({ rows: [one, other], gain }) => ({ units: [names[one]!, names[other]!] as const, gain })),
        matchUps,
        before,
        after,
        complete: before.complete && after.complete,
        roster: list.sheetAt(now),
        practised: before.figure.practised,
      };
    },
  };
}
