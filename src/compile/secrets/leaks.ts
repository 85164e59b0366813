// Where a secret must not leak, and what to say if it does.
import type { Step } from "../../ir/program.js";
import { placeOf, placeText, type Span } from "../../source/span.js";
import type { Source } from "./knowers.js";

/** What a value can be wanted for, other than to set a name. */
export const WANTED = {
  test: "This test",
  turns: "The number of this loop's turns",
  part: "This value",
  roll: "This roll",
  chooser: "Who makes this choice",
  seer: "Who sees this",
  shown: "Whether this is shown",
  options: "These options",
  asked: "Whether this choice comes up",
  habit: "This habit",
} as const;

export const isName = (wanted: string): boolean => !Object.values<string>(WANTED).includes(wanted);

/** A secret as it stands at a leak. One that belongs to another rule, or to none, cannot be written there. */
export interface Leaked {
  readonly name: string;
  readonly inScope: boolean;
  /** Its file is named only where that is another. */
  readonly place: string;
}

export function leakedAt(span: Span, source: Source, rules: readonly Span[]): Leaked {
  const ruleOf = (inner: Span): Span | undefined =>
    rules.find((rule) => rule.source === inner.source && rule.start <= inner.start && inner.end <= rule.end);
  const inScope = span.source === source.span.source && ruleOf(span) === ruleOf(source.span);
  const place = span.source === source.span.source ? `line ${placeOf(source.span).line}` : placeText(source.span);
  return { name: source.name, inScope, place };
}

/** The reason and the mend. `player` is the one who cannot know the secret, where that is settled. */
export function leakText(wanted: string, leaked: Leaked | undefined, player?: string): [reason: string, mend: string] {
  const source = leaked?.inScope ? leaked.name : undefined;
  const secret = leaked
    ? `the secret "${leaked.name}"${leaked.inScope ? "" : ` of ${leaked.place}`}`
    : "a roll that is made in secret";
  const first = source === undefined ? "" : `, or reveal ${source} on a line before`;
  if (wanted === WANTED.options || wanted === WANTED.asked || wanted === WANTED.habit) {
    const who = player === undefined ? "the player who chooses" : `"${player}"`;
    const [what, otherwise] =
      wanted === WANTED.options
        ? ["What there is to choose from here", "offer only what the player can see, such as places or names"]
        : [wanted, "go by what the player can see"];
    return [
      `${what} depends on ${secret}, which ${who} does not know.`,
      `If the player should know it, set the secret with seen by${first}. Otherwise ${otherwise}.`,
    ];
  }
  if (wanted === WANTED.seer || wanted === WANTED.shown)
    return [`${wanted} depends on ${secret}, and would give it away.`, `Go by something that is open${first}.`];
  if (wanted === source)
    return [
      `"${source}" is a secret, but this line would make it open to every player, and a choice is still to come.`,
      `To keep it hidden, start this line with secret too. To show it, reveal ${source} on a line before.`,
    ];
  const hide = isName(wanted)
    ? `write secret ${wanted} = …`
    : wanted === WANTED.roll
      ? "make it in a statement that starts with secret"
      : wanted === WANTED.part
        ? "start the line with secret, or for a loop, move it into a rule and call that in secret"
        : "move this into a rule, and call that in a statement that starts with secret";
  return [
    `${isName(wanted) ? `"${wanted}"` : wanted} is open to every player, but it depends on ${secret}, and a choice is still to come.`,
    `To keep it hidden, ${hide}. To show it, put reveal(…) round what is shown${first}.`,
  ];
}

/** Adds the steps after which a choice can still come, and says whether one can from the start. */
export function markBeforeChoices(
  steps: readonly Step[],
  found: Set<Step>,
  after = false,
  exits: ReadonlyMap<number, boolean> = new Map(),
): boolean {
  return steps.reduceRight((later, step) => {
    if (step.do === "leave") return exits.get(step.label)!;
    if (later) found.add(step);
    if (step.do === "if")
      return [step.yes, step.no].map((way) => markBeforeChoices(way, found, later, exits)).includes(true);
    if (!("body" in step)) return later;
    const inner = new Map(exits).set(step.label, later);
    const again =
      step.do === "loop" ? markBeforeChoices(step.body, found, false, inner) : later || step.veil?.is === "choice";
    return step.do === "loop" && !again ? false : markBeforeChoices(step.body, found, again, inner);
  }, after);
}
