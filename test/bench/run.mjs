// npm run bench [-- simulate games exact pools choices secrets players strength honesty armies threads whole price memory growth rosters sources]
// Every figure is the median of alternating runs, each in a fresh process. Run it on an idle machine.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { LONG_SOURCES, ROSTER_SWEEPS, rosterSweep } from "./large-files.mjs";

const here = import.meta.dirname;
const command = join(here, "..", "..", "dist", "oddsmith.js");
const scratch = mkdtempSync(join(tmpdir(), "oddsmith-bench-"));
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);

function run(program, args) {
  const started = performance.now();
  const ran = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (ran.status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${ran.stderr}`);
  return { ...ran, ms: performance.now() - started };
}

const works = (program, args) => spawnSync(program, args).status === 0;
const node = (...args) => run(process.execPath, args);
const result = (file, ...args) => JSON.parse(node(command, "run", file, "--json", "--no-report", ...args).stdout);
const simulated = (name) => join(here, "simulate", `${name}.odds`);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const geometricMean = (numbers) =>
  Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
const shown = (number) =>
  number === undefined || Number.isNaN(number) ? "not available" : Number(number.toPrecision(3));

function table(headings, rows) {
  const lines = [
    headings,
    headings.map(() => "---"),
    ...rows.map(([name, ...cells]) => [name, ...cells.map((cell) => (cell === "" ? "" : shown(cell)))]),
  ];
  console.log(`\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

/** Adds the mean and the worst of the ratios that end some rows. */
function withSummary(rows) {
  const ratios = rows.map((row) => row[3]);
  return [...rows, ["Geometric mean", "", "", geometricMean(ratios)], ["Worst", "", "", Math.min(...ratios)]];
}

/** The median of each measure, taken in turn. A measure that cannot be made is left undefined. */
function alternate(measures, rounds = ROUNDS) {
  const samples = Array.from({ length: rounds }, () => measures.map((measure) => measure?.()));
  return measures.map((measure, at) => measure && median(samples.map((sample) => sample[at])));
}

function measured(...args) {
  const { stdout, stderr, ms } = node(
    "--import",
    pathToFileURL(join(here, "peak-memory.mjs")).href,
    command,
    "run",
    ...args,
  );
  return { stdout, ms, megabytes: Number(/peak (\d+)/.exec(stderr)[1]) / 1024 };
}

function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

const jovianSweep = (red, blue, figures = "red_wins, mean_red") => {
  const rules = readFileSync(join(here, "..", "..", "analyses", "jovian-wars.odds"), "utf8").replace(
    /^(sweep|find|compare|tabulate|expect|luck) (.*,\n)*.*$/gm,
    "",
  );
  return scratchFile(
    `sweep-${red}-${blue}-${figures.length}.odds`,
    `${rules}\nsweep ${figures} over red in 1..${red}, blue in 1..${blue}\n`,
  );
};

/** Trials for each workload: about a second's worth. */
const WORKLOADS = {
  bag: 4e7,
  melee: 2e8,
  loss: 1.5e8,
  volley: 1e7,
  duel: 1e7,
  risk: 1e7,
  skirmish: 4e5,
  engagement: 2e6,
};

const simulateMs = (name, trials, threads) =>
  result(simulated(name), "--engine", "simulate", "--threads", `${threads}`, "--trials", `${trials}`).timing.simulateMs;

/** Times each problem in a folder, and a script that answers it with Icepool. Both must give the answers that it states. */
function besideIcepool(heading, folder, script) {
  const python = ["python3", "python"].find((program) => works(program, ["-c", "import icepool"]));
  const rows = readdirSync(folder).map((file) => {
    const [name, path] = [file.replace(".odds", ""), join(folder, file)];
    const stated = [...readFileSync(path, "utf8").matchAll(/^#[=~] (\S+) ([^/\s]+)\/?(\S*)/gm)];
    const checked = (ms, ...values) => {
      stated.forEach(([, figure, top, bottom], at) => {
        const answer = top / (bottom || 1);
        if (!(Math.abs(values[at] - answer) <= 1e-9 * answer))
          throw new Error(`${name} gave ${values[at]} for ${figure}, not ${answer}`);
      });
      return ms;
    };
    const ours = () => {
      const { timing, figures } = result(path, "--engine", "exact");
      return checked(timing.exactMs, ...stated.map(([, figure]) => figures[figure].exact?.value));
    };
    const theirs = () =>
      checked(
        ...run(python, ["-B", join(here, script), name])
          .stdout.split(" ")
          .map(Number),
      );
    const [ourMs, theirMs] = alternate([ours, python && theirs]);
    return [name, ourMs, theirMs, theirMs / ourMs];
  });
  table([heading, "Oddsmith", "Icepool", "Times as fast"], withSummary(rows));
}

const buildSketch = (target) =>
  works("c++", ["-O3", "-march=native", "-ffast-math", "-std=c++17", join(here, "players", "sketch.cc"), "-o", target]);

const PARTS = {
  simulate() {
    const baseline = join(scratch, "baseline");
    const compiled = works("cc", ["-O3", "-march=native", join(here, "baseline.c"), "-o", baseline]);
    const rows = Object.entries(WORKLOADS).map(([name, trials]) => {
      const [ours, c] = alternate([
        () => trials / 1000 / simulateMs(name, trials, 1),
        // C needs no warming up, so fewer trials time it as well.
        compiled ? () => parseFloat(run(baseline, [name, `${trials / 2}`]).stdout) : undefined,
      ]);
      return [name, ours, c, ours / c];
    });
    table(["Million trials a second, one thread", "Oddsmith", "C", "Ratio"], withSummary(rows));
  },

  games() {
    const [twins, sketch] = [join(scratch, "games"), join(scratch, "sketch")];
    const compiled =
      works("cc", ["-O3", "-march=native", join(here, "games", "games.c"), "-o", twins]) && buildSketch(sketch);
    const trials = 2e6;
    const inC = (name) => {
      if (name !== "firefight")
        return run(twins, [name, `${trials / 2}`])
          .stdout.split(" ")
          .map(Number);
      const [seconds, answer] = run(sketch, ["habit", `${trials / 2}`])
        .stdout.split(" ")
        .map(Number);
      return [trials / 2e6 / seconds, answer];
    };
    const names = "firefight warbands squadrons front platoons alleys brawl cards patrols troopers chits".split(" ");
    const rows = names.map((name) => {
      const answers = [];
      const ours = () => {
        const flags = ["--engine", "simulate", "--threads", "1", "--trials", `${trials}`];
        const { timing, figures } = result(join(here, "games", `${name}.odds`), ...flags);
        answers.push(figures.answer.simulated.value);
        return trials / 1000 / timing.simulateMs;
      };
      const theirs = () => {
        const [speed, answer] = inC(name);
        answers.push(answer);
        return speed;
      };
      const [our, c] = alternate([ours, compiled ? theirs : undefined], Math.min(3, ROUNDS));
      if (Math.max(...answers) - Math.min(...answers) > 0.003) throw new Error(`${name} gave ${answers.join(", ")}`);
      return [name, our, c, our / c];
    });
    table(["Whole games, million trials a second", "Oddsmith", "C", "Ratio"], withSummary(rows));
  },

  exact: () => besideIcepool("Exact, in ms", join(here, "exact"), "with_icepool.py"),

  pools: () => besideIcepool("Pools and cards, in ms", join(here, "..", "cases", "pools"), "pools_with_icepool.py"),

  choices() {
    const rows = [
      ["Pig to 100", "pig", "first", 0.530592725, "--engine", "exact", "--effort", "100"],
      ["21 units against 20, each casualty chosen", "big-battle", "answer", 9.276426619636],
    ].map(([title, name, figure, known, ...flags]) => {
      const [twin, source] = [join(scratch, name), join(here, "choices", name)];
      const compiled = works("cc", ["-O3", "-march=native", `${source}.c`, "-o", twin, "-lm"]);
      let peak = 0;
      const ours = () => {
        const { stdout, ms, megabytes } = measured(`${source}.odds`, "--json", "--no-report", ...flags);
        const { value } = JSON.parse(stdout).figures[figure].exact;
        if (!(Math.abs(value - known) < 1e-8)) throw new Error(`${title} gave ${value}`);
        peak = Math.max(peak, megabytes);
        return ms;
      };
      const [ourMs, c] = alternate([ours, compiled ? () => run(twin, []).ms : undefined], Math.min(3, ROUNDS));
      return [title, ourMs, c, ourMs / c, peak];
    });
    table(["Best play", "Oddsmith, ms", "C, ms", "Ratio", "Peak memory, in MB"], rows);
  },

  secrets() {
    const rows = [
      ["Leduc poker, exact engine alone", "leduc", -0.085606424, "--engine", "exact"],
      ["Leduc poker", "leduc", -0.085606424],
      ["Liar's dice, one die each", "liars-dice"],
      ["Ten rounds of orders, 20 a side", "orders-20", 0.5],
    ].map(([title, name, known, ...flags]) => {
      let last;
      const whole = () =>
        (last = measured(join(here, "secrets", `${name}.odds`), "--json", "--no-report", ...flags)).ms;
      const [ms] = alternate([whole], Math.min(3, ROUNDS));
      const { timing, players: named } = JSON.parse(last.stdout);
      const players = Object.values(named);
      const [{ value }, lost] = [players[0].best, Math.max(...players.map(({ exploitable }) => exploitable.value))];
      if (Math.abs(value - (known ?? value)) > 0.001) throw new Error(`${title} gave ${value}`);
      return [title, timing.exactMs, ms, last.megabytes, value, lost];
    });
    table(
      ["Secrets", "Solving, ms", "Whole run, ms", "Peak memory, in MB", "Value", "Most that a best reply gains"],
      rows,
    );
  },

  players() {
    const [sketch, folder] = [join(scratch, "sketch"), join(here, "players")];
    const compiled = buildSketch(sketch);
    let [peak, score, itsScore] = [0];
    const ours = () => {
      const args = ["--threads", "2", "--json", "--out", scratch];
      const { stdout, ms, megabytes } = measured(join(folder, "firefight-against-habit.odds"), ...args);
      [peak, score] = [Math.max(peak, megabytes), JSON.parse(stdout).figures.red_score.simulated.value];
      return ms;
    };
    const theirs = () => {
      const { stdout, ms } = run(sketch, ["learn", "100000"]);
      itsScore = Number(stdout.split(" ")[1]);
      return ms;
    };
    const [ourMs, c] = alternate([ours, compiled ? theirs : undefined], Math.min(3, ROUNDS));
    table(
      ["Practice", "Oddsmith, ms", "C++, ms", "Ratio", "Peak memory, in MB", "Score", "Score of C++"],
      [["Firefight against a habit", ourMs, c, ourMs / c, peak, score, itsScore]],
    );
  },

  /** The first player's goal in games that the solver can finish. Each file's figure is that goal. */
  strength() {
    const folder = join(here, "strength");
    const rows = readdirSync(folder)
      .filter((file) => file.endsWith(".odds"))
      .map((file) => {
        const [{ best, careless }, second] = Object.values(result(join(folder, file), "--engine", "exact").players);
        const { value } = result(join(folder, file), "--set", "skill=Practised").figures.goal.simulated;
        const closed = (value - careless.value) / (best.value - careless.value);
        const verdict = second ? ["", Math.abs(value - best.value)] : [closed, ""];
        return [file.replace(".odds", ""), careless.value, best.value, value, ...verdict];
      });
    table(["Game", "Careless", "Best", "Practised", "Share of the gap closed", "Off by, with two players"], rows);
  },

  honesty() {
    const game = join(here, "players", "even-duel.odds");
    const found = Array.from(
      { length: 20 },
      (_, seed) => result(game, "--seed", `${seed + 1}`, "--effort", "0.05").figures.red_score.simulated,
    );
    const widths = found.map(({ low, high }) => high - low);
    const held = found.filter(({ low, high }) => low <= 0.5 && high >= 0.5).length;
    table(
      ["Twenty seeds", "Intervals that hold 50%", "Median width", "Greatest width"],
      [["An even duel", held, median(widths), Math.max(...widths)]],
    );
  },

  armies() {
    cpSync(join(here, "armies"), scratch, { recursive: true });
    cpSync(join(here, "players", "firefight", "rules.odds"), join(scratch, "rules.odds"));
    const rows = [550, 770].map((limit) => {
      const args = ["--set", `limit=${limit}`, "--threads", "2", "--json", "--out", scratch];
      const { stdout, ms, megabytes } = measured(join(scratch, "firefight.odds"), ...args);
      const [{ lists, challenger }] = JSON.parse(stdout).questions[0].sides;
      return [`${limit} points`, lists, ms, megabytes, challenger.gains.value];
    });
    table(["Metagame and prices", "Full lists", "Whole run, ms", "Peak memory, in MB", "Best counter gains"], rows);

    // With so few trials, a set-up costs only what it takes to get ready.
    const sweep = (side) => () =>
      node(command, "run", jovianSweep(side, side), "--no-report", "--engine", "simulate", "--trials", "8").ms;
    const [few, many] = alternate([sweep(10), sweep(40)], Math.min(3, ROUNDS));
    table(["Beyond its trials", "ms"], [["One more cell of a Jovian sweep", (many - few) / (40 * 40 - 10 * 10)]]);
  },

  threads() {
    const rows = ["bag", "melee", "risk", "engagement"].map((name) => {
      const trials = Math.round((WORKLOADS[name] * 5000) / simulateMs(name, WORKLOADS[name], 1));
      const [one, two] = alternate(
        [1, 2].map((threads) => () => simulateMs(name, trials, threads)),
        Math.min(3, ROUNDS),
      );
      return [name, trials / 1e6, one, two, one / two];
    });
    table(["About five seconds of trials", "Million trials", "One thread, ms", "Two, ms", "Ratio"], rows);
  },

  whole() {
    const [bare, dice] = alternate([() => node("-e", "0").ms, () => node(command, "dice", "3d6").ms], 3 * ROUNDS);
    const reported = (target) => () => node(command, "run", target, "--out", scratch).ms;
    const studies = ["retinue-battle", "jovian-campaign", "mission-bid", "roster-balance", "jovian-wars", "firefight"];
    const times = alternate(
      [...studies, jovianSweep(20, 20, "red_wins"), jovianSweep(20, 20)].map(reported),
      Math.min(3, ROUNDS),
    );
    const names = [
      ...studies.map((name) => `\`run ${name}\``),
      "A 20 by 20 Jovian sweep of one figure",
      "The same with two figures",
    ];
    table(
      ["Whole process, with its report", "ms"],
      [["Bare Node", bare], ["`dice 3d6`", dice], ...names.map((name, at) => [name, times[at]])],
    );
  },

  price() {
    const whole = () => {
      const started = performance.now();
      // The study misses its targets on purpose, so its status is 1.
      const { status, stderr } = spawnSync(process.execPath, [
        command,
        "run",
        join(here, "duels/roster-balance.odds"),
        "--out",
        scratch,
      ]);
      if (status !== 1) throw new Error(`roster-balance failed: ${stderr.toString()}`);
      return performance.now() - started;
    };
    table(["Whole process", "ms"], [["Ten units priced one against one", ...alternate([whole], Math.min(3, ROUNDS))]]);
  },

  memory() {
    const [fewer, more] = ["1e8", "1e9"].map(
      (trials) => measured(simulated("loss"), "--no-report", "--trials", trials).megabytes,
    );
    table(["Peak memory, in MB", "10^8 trials", "10^9 trials", "Ratio"], [["loss", fewer, more, more / fewer]]);
  },

  growth() {
    const bag = (size) =>
      scratchFile(
        `bag-${size}.odds`,
        readFileSync(join(here, "exact", "bag-60.odds"), "utf8")
          .replace("60", `${6 * size}`)
          .replace("40", `${4 * size}`),
      );
    const dice = (count) => scratchFile(`dice-${count}.odds`, `ask answer = chance(${count}d6 >= ${count * 3.6})`);
    const rows = [
      ["Bag of 30 tokens, then 300", 100, bag(3), bag(30), "exact"],
      ["200d6, then 2000d6", 10, dice(200), dice(2000), "exact"],
      ["Sweep of 40 cells, then 400", 10, jovianSweep(2, 20), jovianSweep(20, 20), "both"],
    ].map(([name, states, small, large, engine]) => {
      const args = ["--no-report", "--engine", engine, "--trials", "25000"];
      const work = (file) => () => Object.values(result(file, ...args).timing).reduce((a, b) => a + b);
      const [before, after] = alternate([work(small), work(large)], Math.min(3, ROUNDS));
      return [name, states, after / before, measured(large, ...args).megabytes / measured(small, ...args).megabytes];
    });
    table(["Ten times the size", "States or cells, times", "Time, times", "Peak memory, times"], rows);
  },

  rosters() {
    const rows = Object.entries(ROSTER_SWEEPS).map(([name, rules]) => {
      const swept = (size) => {
        const file = scratchFile(`roster-${size}.odds`, rosterSweep(size, rules, scratchFile));
        return () => node(command, "run", file, "--out", scratch, "--threads", "1", "--trials", "10000").ms;
      };
      const [small, large] = alternate([swept(300), swept(3000)], Math.min(3, ROUNDS));
      return [name, small, large, large / small];
    });
    table(["A sweep over a roster, with its report, in ms", "300 rows", "3,000", "Ratio"], rows);
  },

  sources() {
    const rows = Object.entries(LONG_SOURCES).map(([name, write]) => {
      const file = scratchFile("long.odds", write(20_000));
      const { ms, megabytes } = measured(file, "--no-report", "--threads", "1", "--trials", "1000");
      return [name, megabytes, ms];
    });
    table(["A source of 20,000 lines", "Peak memory, in MB", "ms"], rows);
  },
};

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
try {
  for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) PARTS[part]();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
