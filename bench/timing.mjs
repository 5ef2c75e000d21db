/** The median of `run`'s times in milliseconds. It repeats for about `budget` milliseconds, within its limits. */
export function medianTime(run, { budget = 600, least = 1, most = 200, after = () => {} } = {}) {
  const times = [];
  for (let spent = 0; (spent < budget || times.length < least) && times.length < most; spent += times.at(-1)) {
    const start = performance.now();
    const result = run(times.length);
    times.push(performance.now() - start);
    after(result);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

export const digits = (value) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });

export const verdict = (isMet) => (isMet ? "met" : "**missed**");

/** Prints a Markdown table a row at a time, since rows can take minutes. */
export function table(...headings) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log();
  row(...headings);
  row(...headings.map(() => "---"));
  return row;
}
