// The built module beside libsvm-js, on two classes. Every timed fit is checked for optimality, outside the timing.
import { createRequire } from "node:module";
import * as lab from "../dist/margin-lab.js";
import { assertOptimal, demand } from "../tests/support/optimality.mjs";
import { bands } from "../tests/support/scenes.mjs";
import { digits, medianTime, table, verdict } from "./timing.mjs";

const SETTINGS = [
  ["linear, C = 1", { kernel: { type: "linear" }, C: 1 }],
  ["linear, C = 1000", { kernel: { type: "linear" }, C: 1000 }],
  ["RBF, C = 10", { kernel: { type: "rbf", gamma: 0.5 }, C: 10 }],
];

async function loadLibsvm() {
  // Its loader takes the presence of fetch to mean a browser, and would fetch a file path.
  const { fetch } = globalThis;
  globalThis.fetch = undefined;
  const SVM = await createRequire(import.meta.url)("libsvm-js/wasm");
  globalThis.fetch = fetch;
  return SVM;
}

function rivalTime(SVM, { points, kernel, C }, use) {
  const [samples, labels] = [points.map((point) => point.slice(0, 2)), points.map((point) => point[2])];
  const type = kernel.type === "rbf" ? SVM.KERNEL_TYPES.RBF : SVM.KERNEL_TYPES.LINEAR;
  const svm = new SVM({ kernel: type, gamma: kernel.gamma, cost: C, quiet: true });
  return medianTime(() => use(svm, samples, labels), { after: () => svm.free() });
}

function coldTime(scene) {
  return medianTime(() => lab.fit(scene), {
    most: 4e5 / scene.points.length,
    after: (model) => assertOptimal(scene, model),
  });
}

/** A margin support vector goes round a circle in steps of 0.02, about two pixels. */
function dragTime(start) {
  const [scene, live] = [structuredClone(start), new lab.LiveFit(start)];
  const { point } = live.model.multipliers.find(({ value }) => value < scene.C);
  const [x, y, rank] = scene.points[point];
  const step = (index) => {
    scene.points[point] = [x + 0.1 * Math.sin(0.2 * (index + 1)), y + 0.1 * (1 - Math.cos(0.2 * (index + 1))), rank];
    live.movePoint(point, scene.points[point][0], scene.points[point][1]);
    return live.model;
  };
  return medianTime(step, { after: (model) => assertOptimal(scene, model) });
}

function leaveOneOutTime(scene) {
  return medianTime(() => lab.leaveOneOut(scene), { after: ({ status }) => demand(status === "optimal", status) });
}

export async function measure() {
  const SVM = await loadLibsvm();
  const train = (svm, samples, labels) => svm.train(samples, labels);
  const crossValidate = (svm, samples, labels) => svm.crossValidation(samples, labels, labels.length);
  const tasks = [
    ["cold fit", 200, 1, coldTime, train],
    ["cold fit", 2000, 3, coldTime, train],
    ["cold fit", 20_000, 10, coldTime, train],
    ["one drag step", 2000, 30, dragTime, train],
    ["leave-one-out", 500, 30, leaveOneOutTime, crossValidate],
  ];
  // Both modules are compiled in tiers, so both are warmed first.
  for (const [, settings] of SETTINGS) {
    const scene = bands({ n: 500, k: 2, ...settings });
    coldTime(scene);
    rivalTime(SVM, scene, train);
  }
  const row = table("task", "points", "setting", "Margin Lab, ms", "libsvm-js, ms", "ratio", "target");
  for (const [task, n, target, ownTime, rivalTask] of tasks) {
    for (const [name, settings] of SETTINGS) {
      const scene = bands({ n, k: 2, ...settings });
      const [own, rival] = [ownTime(scene), rivalTime(SVM, scene, rivalTask)];
      row(
        task,
        digits(n),
        name,
        digits(own),
        digits(rival),
        `${digits(rival / own)}×`,
        `${target}×, ${verdict(rival / own >= target)}`,
      );
    }
  }
}
