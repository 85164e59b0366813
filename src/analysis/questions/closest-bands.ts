/** Distances this close are a tie. */
const TIE = 1e-13;

/**
 * Shares a roll's faces, in order, among some results, in order, with the least total variation distance. Gives for each
 * result the number of faces used up by its end. Ties go to the lower edge.
 *
 * least[r][f] is the least error for results r onward, given the faces from f. Moving an edge changes what follows by no
 * more than the chance moved, so the best end of a band is always one of the two that straddle its true chance.
 */
export function closestEdges(faces: readonly number[], results: readonly number[]): number[] {
  const upTo = [0];
  for (const chance of faces) upTo.push(upTo.at(-1)! + chance);
  const [end, last] = [faces.length, results.length - 1];
  const least: Float64Array[] = [];
  const errorOf = (result: number, from: number, to: number): number =>
    Math.abs(upTo[to]! - upTo[from]! - results[result]!) + (result < last ? least[result + 1]![to]! : 0);
  for (let result = last; result >= 0; result--) {
    const row = (least[result] = new Float64Array(end + 1));
    for (let from = 0, under = 0; from <= end; from++) {
      under = Math.max(under, from);
      while (under < end && upTo[under + 1]! - upTo[from]! <= results[result]!) under++;
      row[from] =
        result === last
          ? errorOf(result, from, end)
          : Math.min(errorOf(result, from, under), errorOf(result, from, Math.min(under + 1, end)));
    }
  }
  let edge = 0;
  return results.map((_, result) => {
    const from = edge;
    while (edge < end && (result === last || errorOf(result, from, edge) > least[result]![from]! + TIE)) edge++;
    return edge;
  });
}
