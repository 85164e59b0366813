// The simulation workloads as anyone would write them, on seedrandom's default generator.
//   node plain.mjs bag 1000000    prints millions of trials a second
import seedrandom from "seedrandom";

const random = seedrandom("1");
const die = (sides) => Math.floor(random() * sides) + 1;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function draw(cup) {
  let place = die(sum(cup));
  const kind = cup.findIndex((count) => (place -= count) <= 0);
  cup[kind]--;
  return kind;
}

function volley(shooters, toHit, targets) {
  let hits = shooters.filter((wounds) => wounds > 0 && die(6) >= toHit).length;
  return targets.map((wounds) => {
    const taken = Math.min(hits, wounds);
    hits -= taken;
    return wounds - taken;
  });
}

const TRIALS = {
  bag() {
    const cup = [9, 5, 1];
    const winner = draw(cup);
    let [token, held, fled] = [winner, 0, 0];
    for (; token === winner && token !== 2; token = draw(cup)) held++;
    for (const loser = token; token === loser && token !== 2; token = draw(cup)) fled++;
    return winner * 1000 + held * 20 + fled;
  },
  melee() {
    for (;;) {
      const [a, b] = [die(10) * 2, die(10) * 6];
      if (a !== b) return a > b;
    }
  },
  loss() {
    let points = 0;
    for (let bound = 0; bound < 6; bound++) {
      const roll = die(100);
      points += 2 * (roll <= 33 ? 2 : roll <= 66 ? 4 : 6);
    }
    return Math.min(5, Math.floor(points / 10));
  },
  duel() {
    let [red, blue] = [
      [2, 2, 2, 2],
      [3, 3, 3],
    ];
    while (sum(red) > 0 && sum(blue) > 0) [red, blue] = [volley(blue, 3, red), volley(red, 4, blue)];
    return sum(red) * 9 - sum(blue) * 8;
  },
};

const [trial, count, tally] = [TRIALS[process.argv[2]], Number(process.argv[3]), new Map()];
const started = performance.now();
for (let played = 0; played < count; played++) {
  const result = trial();
  tally.set(result, (tally.get(result) ?? 0) + 1);
}
console.log(count / 1000 / (performance.now() - started), tally.size);
