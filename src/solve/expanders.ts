// Writes out the explorer's work at each stop of one game as JavaScript, with the slots of a position named outright.
// In a large game that finds the positions about a third sooner. It must find the very moves that `Explorer.expand` does.
import { compiled } from "../ir/machine/generate.js";
import type { Explorer } from "./explorer.js";
import type { Stop } from "./machine.js";
import { land } from "./passing.js";

/** Adds the moves of a position. */
export type Expander = (node: number) => void;

/** Gives the position at which the machine has stopped. */
function arrivalIn(stops: readonly (Stop | undefined)[]): string {
  const caseOf = ({ live }: Stop, place: number): string =>
    `case ${place}:${live.map((slot, at) => `probe[${at}]=explorer.codeOf(${slot},s[${slot}]);`).join("")}
    return explorer.probed(${place},stops[${place}].table,true);`;
  const cases = stops.flatMap((stop, place) => (stop ? caseOf(stop, place) : []));
  return `place=>{switch(place){${cases.join("\n")}default:return 0}}`;
}

function expanderAt(stop: Stop, place: number, rewards: readonly number[]): string {
  const { live } = stop;
  const load = live.map((_, at) => `const v${at}=codes.valueAt(stop.table.rows[start+${at}]);`).join("");
  const restore = [...live.map((slot, at) => `s[${slot}]=v${at};`), ...rewards.map((slot) => `s[${slot}]=0;`)].join("");
  const earns = rewards.map((slot) => `s[${slot}]!==0`).join("||");
  const run = `const place=machine.run(next),gain=${earns}?explorer.gainNow():0,to=arrival(place);`;
  const moves =
    stop.kind === "choice"
      ? `const options=explorer.optionsAt(node,stop),next=stop.next;
        for(let at=0;at<options.length;at++){
          ${restore}s[${stop.step.slot}]=options[at];${run}moves.add(to,gain,1/options.length)}`
      : `const {endings,total}=stop.outcomes.outcomes();
        for(let ending=0;ending<endings.length;ending++){
          const {label,layout,rows,weights}=endings[ending],next=stop.next.get(label);
          if(next===undefined)explorer.passing.cutOff=true;
          else for(let at=0;at<rows.length;at++){
            ${restore}land(s,layout,rows[at],stop.outcomes);${run}moves.merge(to,gain,weights[at]/total)}}`;
  return `(stop=>node=>{const start=explorer.row[node]*${live.length};${load}${restore}${moves}})(stops[${place}])`;
}

/** By place, for each choice and each throw that leads straight to a position. */
export function expandersFor(explorer: Explorer): readonly (Expander | undefined)[] {
  const { stops, rewards } = explorer.machine;
  const all = stops.map((stop, place) =>
    stop?.kind === "choice" || (stop?.kind === "chance" && explorer.passing.standsAlone(place))
      ? expanderAt(stop, place, rewards)
      : "undefined",
  );
  const text = `const {machine,codes,probe,moves}=explorer,{slots:s,stops}=machine,arrival=${arrivalIn(stops)};
    return [${all.join(",\n")}]`;
  return compiled<(Expander | undefined)[]>(text, { explorer, land }) ?? [];
}
