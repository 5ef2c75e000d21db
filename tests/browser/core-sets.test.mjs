import assert from "node:assert/strict";
import { example, sparseFit, twoStage } from "../../dist/margin-lab.js";
import { assertShows, pageTest } from "../support/browser.mjs";

const errorsOf = (scene, predictions) => scene.points.filter((point, index) => point[2] !== predictions[index]).length;

async function leadsOf(lab) {
  await lab.settled();
  return lab.element.locator(".leads dd").allInnerTexts();
}

async function comparedOf(lab) {
  await lab.settled();
  const rows = await lab.element.locator(".drawer tbody tr").allInnerTexts();
  const cells = rows.map((row) => row.split("\t").map((cell) => cell.trim()));
  return Object.fromEntries(cells.map(([name, kept, error]) => [name, { kept, error: parseFloat(error) }]));
}

pageTest("it opens on one pair, and each step of the walk draws something new", async (lab) => {
  await lab.press("Core sets");
  assert.equal((await lab.state()).pair, 0);
  assert.equal((await leadsOf(lab))[0], String(twoStage(await lab.scene()).coreSet.length));
  assert.match(await lab.text(".answer"), /How few points are enough\?.*Test error.*two numbers already/);
  const pictures = new Set();
  for (const step of [/A plane/, /A slab/, /The few points/, /The fit from/]) {
    assert.match(await lab.text(".walk [aria-pressed=true]"), step);
    pictures.add(await lab.picture());
    await lab.press(/Next step|Start again/);
  }
  await lab.choose("Focus on", "all pairs");
  assert.equal(pictures.add(await lab.picture()).size, 5);
});

pageTest("the core-set counts are the library's, and follow the slab settings", async (lab) => {
  await lab.press("Core sets");
  await lab.type("Mean slack Cn", "0.03");
  await lab.type("Cost of width C", "2");
  await lab.type("Tolerance ε", "0.0001");
  const scene = await lab.scene();
  assert.deepEqual(scene.slab, { C: 2, Cn: 0.03, epsilon: 0.0001 });
  const { coreSet, model, slabs } = twoStage(scene);
  await lab.choose("Focus on", "fair and good");
  await lab.press("Explain");
  const side = await lab.text(".answer");
  for (const text of [
    `Core points ${coreSet.length} `,
    `Misplaced ${errorsOf(scene, model.predictions)} (`,
    `fair ρ = ${slabs[2].rho.toPrecision(3)} `,
    "Mean slack, and Cn 0.0300 = 0.0300",
  ]) {
    assert.ok(side.includes(text), `${text} is not in: ${side}`);
  }
});

pageTest("heavy overlap fails plainly, Repair mends it, and the next example starts unrepaired", async (lab) => {
  await lab.choose("Example", "Heavy overlap");
  await lab.press("Core sets");
  await assertShows(lab, ".notice", /Two stages fail here/);
  await lab.press("Repair");
  const [, own, full] = /([\d.]+)% .*?Test error \(full fit: ([\d.]+)%/.exec(
    `${(await leadsOf(lab))[1]} ${await lab.text(".leads")}`,
  );
  assert.equal(own, full);
  await lab.choose("Example", "Overlap");
  assert.equal((await lab.state()).repair, false);
});

pageTest("a curved kernel opens on the sparse fit, which nears the full one as it grows", async (lab) => {
  await lab.choose("Example", "Blurred arches");
  await lab.press("Core sets");
  const automatic = String(sparseFit(example("blurred-arches")).basis.length);
  assert.equal((await leadsOf(lab))[0], automatic);
  assert.match(await lab.text(".answer"), /trains no faster/);
  const agreement = async () => parseFloat(/Agrees with it on ([\d.]+)/.exec(await lab.text(".answer"))[1]);
  const slider = lab.element.getByRole("slider", { name: "Basis points" });
  await slider.press("Home");
  await slider.press("ArrowRight");
  assert.equal((await leadsOf(lab))[0], "2");
  assert.ok((await agreement()) < 90);
  const [state, picture] = [await lab.state(), await lab.picture()];
  await slider.press("End");
  assert.ok((await agreement()) > 99.5);
  await lab.press("Automatic");
  assert.equal((await leadsOf(lab))[0], automatic);
  await lab.set({ state });
  assert.equal(await lab.picture(), picture);
});

pageTest("Compare lists every method, and shows where two stages fail", async (lab) => {
  await lab.choose("Example", "Heavy overlap");
  await lab.press("Core sets");
  await lab.press("Compare");
  const linear = await comparedOf(lab);
  assert.deepEqual(Object.keys(linear), [
    "Full fit",
    "Two stages",
    "Two stages, repaired",
    "Sparse fit",
    "Random subset",
  ]);
  assert.deepEqual([linear["Full fit"].kept, linear["Two stages"].kept], ["1,500", linear["Random subset"].kept]);
  assert.ok(linear["Two stages"].error > linear["Random subset"].error + 10);
  assert.equal(linear["Two stages, repaired"].error, linear["Full fit"].error);
  assert.match(await lab.text(".drawer"), /two numbers already/);
  await lab.choose("Kernel", "RBF");
  const curved = await comparedOf(lab);
  assert.ok(Number(curved["Sparse fit"].kept) < 60 && curved["Sparse fit"].error < curved["Full fit"].error + 1);
});

pageTest("a core set grows to its stop, tells a second side from a new point, and follows the focus", async (lab) => {
  await lab.press("Core sets");
  await lab.press("Grow a core set");
  const radius = async () => Number(/R = (\d+\.\d+)/.exec(await lab.text(".drawer"))[1]);
  const first = await radius();
  assert.match(await lab.text(".drawer"), /is in already, for one edge of the slab. Its other side/);
  await lab.press("Step forward");
  assert.match(await lab.text(".drawer"), /beyond \(1 \+ ε\)R, so it joins/);
  await lab.labelled("Step").press("End");
  assert.ok((await radius()) > first);
  assert.match(await lab.text(".drawer"), /complete. Mean slack, and Cn 0.0100 = 0.0100 \d+ outside \d+ on \d+ inside/);
  await lab.choose("Focus on", "good and excellent");
  const { slab, step } = await lab.state();
  assert.deepEqual([slab, step], [4, 0]);
});

pageTest("on a large curved scene, growth keeps its controls, and no notice advises the open lens", async (lab) => {
  const scene = { ...example("two-streams", { size: 100_001 }), kernel: { type: "rbf", gamma: 0.5 } };
  await lab.set({ state: { version: 1, scene, lens: "core-sets", activity: "growth" } });
  const play = await lab.button("Play").elementHandle();
  await play.click();
  await assertShows(lab, ".transport span", /^([3-9]|\d\d+) \//);
  await play.click();
  assert.equal(await play.innerText(), "Play");
  assert.doesNotMatch((await lab.notices()).join(" "), /open Core sets/);
});
