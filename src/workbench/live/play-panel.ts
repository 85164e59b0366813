import { captionedText, goalLines, isGame, isStory, showsSecrets } from "../../report/text/play.js";
import { askingText, hintOf, slipLines } from "../../report/text/seat.js";
import type { Asked, Played, PlayEvent } from "../../result/played.js";
import { OddsError } from "../../source/fault.js";
import type { Analysis } from "../protocol/analysis.js";
import { button, div, make, textInput } from "../ui/dom.js";
import type { RunScheduler } from "./scheduler.js";

/** One trial, told a roll at a time or, where the file says things, a line at a time. The designer may take a seat in it. */
export class PlayPanel {
  private readonly steps = make("ol", { class: "steps", "aria-live": "polite" });
  private readonly rolls = textInput({ placeholder: "as 6, 1, Red" });
  private readonly next = button("Next roll", () => this.onceDealt(() => this.step()), { class: "primary" });
  private readonly rest = button("To the end", () => this.onceDealt(() => this.tellUpTo(Infinity)));
  private readonly showRolls = make("input", { type: "checkbox" });
  private readonly offerText = make("span");
  private readonly offer = make("label", { hidden: "" }, this.showRolls, " ", this.offerText);
  private readonly seats = make("select");
  private readonly seating = make("label", { hidden: "" }, "Take a seat ", this.seats);
  private readonly another = button("Another trial", () => this.deal(this.trial + 1));
  private readonly fixing = make("label", { class: "fixing" }, "Fix the dice ", this.rolls);
  readonly element = div(
    "play",
    div("choices", this.next, this.rest, this.another, this.seating, this.offer, this.fixing),
    this.steps,
  );
  private played?: Played;
  /** Whether a trial of these rules has told a secret. */
  private secrets = false;
  private over = false;
  private told = 0;
  private trial = 1;
  private sitting = 0;
  private picks: number[] = [];
  /** Clicks that came while the trial was being worked out, as one does that ends the typing of rolls. */
  private early: (() => void)[] = [];

  constructor(
    private readonly scheduler: RunScheduler,
    private readonly analysis: () => Analysis,
    private readonly point?: (line: number | undefined) => void,
  ) {
    // The next click ends the typing and deals again, so it must not look out of use.
    this.rolls.addEventListener("input", () => this.markOver(false));
    this.rolls.addEventListener("change", () => this.deal());
    // The secrets of this trial have been seen, so a seat in it would be no test.
    this.seats.addEventListener("change", () =>
      this.deal(this.trial + Number(this.secrets && this.seat !== undefined)),
    );
    this.showRolls.addEventListener("change", () => this.retell(this.told));
  }

  /** Starts on rules that may have changed. */
  sit(): void {
    this.sitting++;
    this.deal();
  }

  leaveSeat(): void {
    this.secrets = false;
    this.seats.replaceChildren();
    this.seating.hidden = true;
  }

  private get seat(): string | undefined {
    return this.seats.value || undefined;
  }

  private deal(trial = this.trial): void {
    [this.trial, this.told, this.picks] = [trial, 0, []];
    this.markOver(false);
    this.next.hidden = this.rest.hidden = this.seat !== undefined;
    this.steps.replaceChildren();
    this.ask(() => this.retell(0));
  }

  /** Has the trial told from its start, as far as the picks go. */
  private ask(then: () => void): void {
    this.played = undefined;
    // The game is solved or practised before the first step is told, which can take a while.
    const status = make("small", {}, "Working out…");
    const waiting = this.steps.appendChild(make("li", { class: "aside" }, status));
    const rolls = this.rolls.value.split(",").flatMap((roll) => roll.trim() || []);
    const { sitting, picks, seat: as } = this;
    const trial = { seed: String(this.trial), rolls, picks, withSteps: true };
    const queued = this.scheduler.play({ kind: "play", analysis: this.analysis(), sitting, as, ...trial }, (event) => {
      if (event.kind === "progress")
        status.textContent = `The players are practising: ${Math.floor(event.done * 100)}%`;
      if (event.kind !== "done" && event.kind !== "fault") return;
      this.played =
        event.kind === "done"
          ? (event.answer as Played)
          : { events: [], outputs: [], warnings: [], fault: event.fault };
      waiting.remove();
      this.showOffers(this.played);
      then();
      for (const click of this.early.splice(0)) click();
    });
    if (queued) status.textContent = "The trial starts when the report is done, with the same players.";
  }

  private showOffers(played: Played): void {
    this.secrets ||= showsSecrets(played);
    this.offer.hidden = !played.says && !isGame(played);
    this.offerText.textContent = isGame(played) ? "Show every step" : "Show the rolls";
    if (this.seat !== undefined || played.fault) return;
    const players = (played.goals ?? []).map(({ player }) => make("option", { value: player }, player));
    this.seats.replaceChildren(make("option", { value: "" }, "Only watch"), ...players);
    this.seating.hidden = players.length === 0;
  }

  private offerChoice(asking: Asked, played: Played): void {
    const options = asking.options.map(({ option }, at) =>
      button(option, () => {
        item.remove();
        [this.picks, this.over] = [[...this.picks, at], false];
        this.ask(() => this.tellUpTo(Infinity));
      }),
    );
    const hint = button(
      "Hint",
      () => {
        const { about, worths } = hintOf(asking, played);
        worths.forEach((worth, at) => options[at]!.append(make("small", {}, ` ${worth}`)));
        hint.remove();
        item.append(make("small", {}, about));
        options[0]!.focus();
        this.steps.scrollTop = this.steps.scrollHeight;
      },
      { class: "quiet" },
    );
    const item = make(
      "li",
      { class: "end asking" },
      make("b", {}, askingText(asking)),
      div("choices", ...options, hint),
    );
    this.steps.append(item);
    this.point?.(asking.file === this.analysis().name ? asking.line : undefined);
    // The button that was pressed has gone, and took the keyboard with it.
    if (this.picks.length > 0 && document.activeElement === document.body) options[0]!.focus();
  }

  private showEnd(played: Played): void {
    const { outputs, warnings, fault } = played;
    const ends = outputs.map((each) => `${each.caption ?? each.name}: ${each.value ?? "not counted this time"}`);
    const ending = fault
      ? ["The trial stops at a fault", new OddsError(fault).message]
      : ["The trial ends", ...ends, ...goalLines(played)];
    for (const [title, ...lines] of [[...ending, ...warnings], slipLines(played)].filter(({ length }) => length > 0))
      this.steps.append(
        make("li", { class: "end" }, make("b", {}, title), ...lines.map((line) => make("div", {}, line))),
      );
  }

  private markOver(over: boolean): void {
    for (const each of [this.next, this.rest]) each.setAttribute("aria-disabled", String(over));
  }

  private onceDealt(click: () => void): void {
    if (this.played) click();
    else this.early.push(click);
  }

  /** The kind of event that it stops at. */
  private get pace(): "say" | "roll" {
    return this.played?.says && !this.showRolls.checked ? "say" : "roll";
  }

  private stopsAt({ kind }: PlayEvent): boolean {
    return kind === this.pace || kind === "choice";
  }

  private retell(upTo: number): void {
    if (!this.played) return;
    [this.told, this.over] = [0, false];
    this.next.textContent = this.pace === "say" || isGame(this.played) ? "Next line" : "Next roll";
    this.steps.replaceChildren();
    if (this.seat !== undefined) this.tellUpTo(Infinity);
    else if (upTo > 0) this.tellUpTo(upTo);
    else this.step();
  }

  /** Tells the next roll or line, and what follows from it. */
  private step(): void {
    const stops = this.played?.events.flatMap((event, at) => (this.stopsAt(event) && at >= this.told ? [at] : []));
    this.tellUpTo(stops?.[1] ?? Infinity);
  }

  private tellUpTo(end: number): void {
    if (!this.played || this.over) return;
    const { played } = this;
    const { events } = played;
    const asStory = !this.offer.hidden && !this.showRolls.checked;
    const { name } = this.analysis();
    const fresh = events.slice(this.told, end);
    this.told += fresh.length;
    for (const event of fresh.filter((each) => !asStory || isStory(each, played))) {
      const { place, text } = captionedText(event, name, played, asStory);
      this.steps.append(make("li", { class: event.kind }, make("small", {}, place), make("span", {}, text)));
    }
    this.point?.(fresh.findLast((event) => this.stopsAt(event) && event.file === name)?.line);
    const over = (this.over = this.told === events.length);
    this.markOver(over);
    if (over && played.asking) this.offerChoice(played.asking, played);
    else if (over) this.showEnd(played);
    this.steps.scrollTop = this.steps.scrollHeight;
  }
}
