import { fold } from "../../source/words.js";

/** `Cost (pts)` is the field `cost_pts`. */
export function fieldKey(heading: string, position: number): string {
  const key = fold(heading)
    .replace(/'/g, "")
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, " ")
    .trim()
    .replace(/ /g, "_");
  if (key === "") return position === 0 ? "name" : `column_${position + 1}`;
  return key.replace(/^(?=\d)/, "_");
}
