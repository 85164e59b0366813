// A program as text, for tests and for reading what a pass has done. Slot 3 is written %3, and label 2 is L2.
import { NO_LABEL, type Block, type Program, type Roll, type Step, type Term } from "./program.js";
import { termsOf } from "./steps.js";
import { describe } from "./values.js";

const INFIX = /^(?:\W+|mod|in)$/;

function printTerm(term: Term, labels: readonly string[], nested = false): string {
  if (term.op === "value") return describe(term.value, labels);
  if (term.op === "slot") return `%${term.slot}`;
  const infix = INFIX.test(term.op);
  const args = term.args.map((arg) => printTerm(arg, labels, infix));
  if (infix) return nested ? `(${args.join(` ${term.op} `)})` : args.join(` ${term.op} `);
  if (term.op === "list") return `[${args.join(", ")}]`;
  return `${term.op}(${args.join(term.op !== "pick" && term.test ? ` ${term.test} ` : ", ")})`;
}

function printRoll({ count, die, reroll, explode, adds, keep, read }: Roll, show: (term: Term) => string): string {
  const dice = [
    `${show(count)} d ${show(die)}`,
    reroll && `${reroll.once ? "ro" : "rr"} ${reroll.test} ${show(reroll.target)}`,
    explode && "!",
    adds && `${adds.once ? "xo" : "x"} ${adds.test} ${show(adds.target)}`,
    keep && `${keep.how} ${show(keep.count)}`,
  ]
    .filter(Boolean)
    .join(" ");
  return typeof read === "object" ? `count ${dice} ${read.test} ${show(read.target)}` : `${read} ${dice}`;
}

type Titles = (block: Block) => string | undefined;

function printStep(step: Step, labels: readonly string[], titleOf?: Titles): string[] {
  const show = (term: Term): string => printTerm(term, labels);
  const under = (head: string, body: readonly Step[]): string[] => [
    head,
    ...body.flatMap((inner) => printStep(inner, labels, titleOf)).map((line) => `  ${line}`),
  ];
  switch (step.do) {
    case "set":
      return [`%${step.slot} = ${show(step.value)}`];
    case "append":
      return [`%${step.slot} append ${show(step.value)}`];
    case "roll":
      return [`%${step.slot} = roll ${printRoll(step, (term) => printTerm(term, labels, true))}`];
    case "flip":
      return [`%${step.slot} = flip ${show(step.chance)}`];
    case "consult":
      return [
        `%${step.slot} = consult ${step.asks}(${termsOf(step)
          .map((term) => show(term))
          .join(", ")})`,
      ];
    case "choose":
      return [`%${step.slot} = player ${show(step.player)} chooses from ${show(step.options)}`];
    case "show":
      return [
        `show ${[...step.values.map(show), ...(step.fresh ?? []).map((slot) => `%${slot}`)].join(", ")} to ${step.to.map(show).join(" ")}`,
      ];
    case "draw":
      return [`%${step.slot} = draw ${step.count ? `${show(step.count)} ` : ""}from %${step.bag}`];
    case "if":
      return [...under(`if ${show(step.test)}`, step.yes), ...(step.no.length > 0 ? under("else", step.no) : [])];
    case "loop":
      return under(`loop L${step.label}${step.counter ? ` counting %${step.counter.slot}` : ""}`, step.body);
    case "block":
      return under(titleOf?.(step) ?? (step.label === NO_LABEL ? "block" : `block L${step.label}`), step.body);
    case "leave":
      return [`leave L${step.label}`];
    case "record":
      return [`record ${step.tally}: ${show(step.value)}`];
  }
}

export function printProgram({ steps, labels }: Pick<Program, "steps" | "labels">, titleOf?: Titles): string {
  return steps.flatMap((step) => printStep(step, labels, titleOf)).join("\n");
}
