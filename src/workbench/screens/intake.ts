// Reads a sheet, and settles with the designer whether it is roll tables or a roster, with any mends that it needs.
import { OddsError } from "../../source/fault.js";
import { makeSource } from "../../source/span.js";
import { JobRunner, type WorkerPool } from "../live/job-runner.js";
import type { Incoming, RostersRead, TablesRead } from "../protocol/worker-messages.js";
import { choose } from "../ui/dialogs.js";
import { div, faultText, make, textInput } from "../ui/dom.js";

export type Kind = "tables" | "roster";

/** What a sheet was taken for. It may have given both. */
export interface Settled {
  /** With any mends. */
  readonly sheet: Incoming;
  readonly tables?: TablesRead;
  readonly roster?: RostersRead;
}

interface Settling {
  /** The names in use. */
  readonly taken: readonly string[];
  /** The choice that takes it as it is, if there is one. */
  readonly asText?: string;
  /** Hears of each change that is made to its text. */
  readonly mended: (text: string) => void;
  /** What the designer has said that all of it is. */
  readonly kind?: Kind;
}

const [TABLE, ROSTER, AGAIN] = ["A roll table", "A roster", "Read it again"] as const;

export class Intake {
  private readonly runner: JobRunner;

  constructor(pool: WorkerPool) {
    this.runner = new JobRunner(pool);
  }

  async textOf({ bytes }: Incoming): Promise<string> {
    return makeSource("", await this.runner.ask({ kind: "decode", bytes })).text;
  }

  /** Gives text that is to be pasted as it is, or undefined if the designer cancels. */
  async settle(given: Incoming, { taken, asText, mended, kind }: Settling): Promise<Settled | string | undefined> {
    const box = make("textarea", { rows: "9", spellcheck: "false", wrap: "off", "aria-label": "The table" });
    const roll = textInput({ placeholder: "as 2d6, if the table does not say" });
    let sheet = given;
    box.addEventListener("input", () => {
      sheet = { ...given, bytes: new TextEncoder().encode(box.value) };
      mended(box.value);
    });
    for (let meant = kind; ;) {
      const job = { kind: "sort", ...sheet, taken, roll: roll.value.trim() || undefined, whole: !!kind } as const;
      const { tables, roster, likeliest, fault, text } = await this.runner.ask(job);
      const called = sheet.pasted ? "what you pasted" : sheet.file;
      const body = "A roll table gives one result by chance. A roster is a list of units, each with its own figures.";
      if (kind === "roster" && !roster)
        throw new OddsError({
          reason: "A roster needs a row of headings, and at least two columns. This stays as it was.",
        });
      const taking = meant === "roster" && !roster ? likeliest : (meant ?? likeliest);
      const likely = taking === "roster" ? ROSTER : TABLE;
      let choice: string | undefined =
        taking === "either" ? await choose(`What is ${called}?`, body, [ROSTER, TABLE]) : likely;
      if (choice === ROSTER) return { sheet, roster, tables: roster!.beside };
      if (choice === TABLE && tables) return { sheet, tables, roster: tables.beside };
      if (choice === TABLE) {
        box.value = text ?? "";
        const alert = make("p", { role: "alert" }, `${fault!.line ? `Line ${fault!.line}: ` : ""}${faultText(fault!)}`);
        const form = div("mending", alert, text !== undefined && box, make("label", {}, "The roll", roll));
        const others = [...(roster && !kind ? ["It is a roster"] : []), ...(asText ? [asText] : [])];
        const asking = choose(`Mend ${called}`, form, [AGAIN, ...others]);
        const lines = box.value.split("\n").slice(0, fault!.line ?? 0);
        box.setSelectionRange(lines.slice(0, -1).join("\n").length + Number(lines.length > 1), lines.join("\n").length);
        choice = await asking;
      }
      if (choice === undefined) return undefined;
      if (choice === asText) return box.value;
      // A roster too is read again, as its text may have been changed.
      meant = choice === AGAIN ? kind : "roster";
    }
  }
}
