import assert from "node:assert/strict";
import { test } from "node:test";
import { generator } from "../support/scenes.mjs";
import { importSources } from "../support/sources.mjs";

const www = await importSources("document/document", "document/commands", "document/edits");
const { Document, edit, adding, moving, setting, ordering, renaming, withNewClass, emptied } = www;

const sceneOf = (...numbers) => ({ classes: ["a", "b", "c"], C: 1, points: Float64Array.from(numbers) });
const own = (...numbers) => ({ scene: sceneOf(...numbers), origin: null });
const example = (id) => ({ scene: sceneOf(0, 0, 0), origin: { id } });
const [UNDO, REDO, LOCK] = [{ type: "undo" }, { type: "redo" }, { type: "lock", locked: true }];

function documentOf(first, check = () => {}) {
  const changes = [];
  return Object.assign(new Document(first, { check, changed: (change) => changes.push(change) }), { changes });
}

const contentOf = ({ scene, origin, pin }) => ({ scene, origin, pin });

test("what the host opens starts a new history, and what the user opens can be undone", () => {
  const [document, given] = [documentOf(example("first")), own(1, 1, 0)];
  document.apply({ type: "open", ...given }, "host");
  assert.equal(document.allows(UNDO), false);
  document.apply({ type: "open", ...example("second") });
  document.apply(UNDO);
  assert.equal(document.scene, given.scene);
  assert.deepEqual(
    document.changes.map(({ by, extent }) => `${by} ${extent}`),
    ["host open", "user open", "user open"],
  );
});

test("the lock refuses every way of changing points, and leaves settings free", () => {
  const document = documentOf(own(1, 1, 0));
  document.apply(edit(adding([[2, 2, 1]])));
  document.apply(edit(adding([[3, 3, 1]])));
  document.apply(LOCK, "host");
  const { scene } = document;
  const edits = [adding([[0, 0, 0]]), moving(0, [5, 5]), emptied, withNewClass, renaming(0, "z"), ordering([1, 0, 2])];
  const replacements = ["open", "redraw"].flatMap((type) =>
    [own(9, 9, 0), example("x")].map((to) => ({ type, ...to })),
  );
  for (const command of [...edits.map((one) => edit(one)), ...replacements, UNDO]) {
    assert.equal(document.allows(command), false);
    assert.throws(() => document.apply(command), /locked/);
    assert.equal(document.scene, scene);
  }
  document.apply(edit(setting({ C: 5 })));
  document.apply(UNDO);
  assert.equal(document.scene, scene);
  document.apply(edit(moving(0, [5, 5])), "lesson");
  assert.equal(document.scene.points[0], 5);
});

test("a locked gallery can still go from one untouched example to another", () => {
  const document = documentOf(example("first"));
  document.apply(LOCK, "host");
  document.apply({ type: "open", ...example("second") });
  assert.equal(document.origin.id, "second");
});

test("a redraw keeps the pin, another subject drops it, and Undo brings it back", () => {
  const document = documentOf(example("first"));
  document.apply({ type: "pin" });
  const { pin } = document;
  assert.equal(pin.origin.id, "first");
  document.apply({ type: "redraw", ...example("first") });
  assert.equal(document.pin, pin);
  document.apply({ type: "open", ...example("second") });
  assert.equal(document.pin, null);
  document.apply(UNDO);
  assert.equal(document.pin, pin);
});

test("a gesture is one step, and cancelling it leaves no trace, not even in Redo", () => {
  const document = documentOf(own(1, 1, 0));
  const first = document.scene;
  for (const x of [2, 3, 4]) document.apply(edit(moving(0, [x, 1]), "drag"));
  document.apply({ type: "end-gesture" });
  document.apply(UNDO);
  assert.equal(document.scene, first);
  document.apply(edit(moving(0, [7, 7]), "drag"));
  document.apply({ type: "cancel-gesture" });
  assert.equal(document.scene, first);
  document.apply(REDO);
  assert.equal(document.scene.points[0], 4);
});

test("a scene that the solvers refuse changes nothing", () => {
  const document = documentOf(own(1, 1, 0), ({ after }) => assert.ok(after.scene.C > 0));
  assert.throws(() => document.apply(edit(setting({ C: -1 }))));
  assert.deepEqual([document.scene.C, document.allows(UNDO), document.changes], [1, false, []]);
});

test("a lesson gives the work back with its history and its lock", () => {
  const document = documentOf(own(1, 1, 0));
  document.apply(edit(setting({ C: 2 })));
  const before = contentOf(document);
  document.apply({ type: "set-aside" }, "lesson");
  document.apply({ type: "open", ...example("lesson") }, "lesson");
  document.apply(LOCK, "lesson");
  assert.deepEqual(document.own, { ...before, locked: false });
  document.apply({ type: "take-back" }, "lesson");
  document.apply(UNDO);
  assert.deepEqual([document.scene.C, document.locked], [1, false]);
});

test("classes take their points, test points and weights along", () => {
  const scene = {
    ...sceneOf(0, 0, 0, 1, 1, 1, 2, 2, 2),
    test: Float64Array.of(5, 5, 2, 6, 6, 1),
    classWeights: [1, 2, 3],
  };
  const { classes, points, test: fresh, classWeights } = withNewClass(ordering([2, 0])(scene));
  assert.deepEqual(
    [classes, [...points], [...fresh], classWeights],
    [
      ["c", "a", "class 3"],
      [0, 0, 1, 2, 2, 0],
      [5, 5, 0],
      [3, 1, 1],
    ],
  );
});

test("after any commands, Undo retraces every state and Redo comes back", () => {
  for (let seed = 1; seed <= 50; seed++) {
    const [{ uniform, pick }, document] = [generator(seed), documentOf(example("first"))];
    const states = [contentOf(document)];
    for (let step = 0; step < 30; step++) {
      const command = pick([
        edit(adding([[uniform(), uniform(), 0]])),
        edit(setting({ C: uniform() })),
        edit(ordering([2, 0, 1])),
        { type: pick(["open", "redraw"]), ...pick([example("other"), own(uniform(), 0, 1)]) },
        { type: pick(["pin", "unpin", "reset"]) },
      ]);
      if (!document.allows(command)) continue;
      document.apply(command);
      states.push(contentOf(document));
    }
    for (const state of states.toReversed()) {
      assert.deepEqual(contentOf(document), state);
      document.apply(UNDO);
    }
    while (document.allows(REDO)) document.apply(REDO);
    assert.deepEqual(contentOf(document), states.at(-1));
  }
});
