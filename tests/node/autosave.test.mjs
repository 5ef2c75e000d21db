// Tabs that share one storage, doing things in any order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generator } from "../support/scenes.mjs";
import { importSources } from "../support/sources.mjs";

const { Autosave, Shelf } = await importSources("site/autosave", "site/shelf");

/** As `localStorage`, its keys are its own properties. */
function storageOf(room = { characters: Infinity }) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    removeItem: (key) => delete storage[key],
    setItem(key, value) {
      if (Object.values({ ...storage, [key]: value }).join("").length > room.characters) throw new Error("Full");
      storage[key] = value;
    },
  };
  const storage = Object.create(methods);
  return storage;
}

function tabOn(shelf) {
  const lab = { state: { scene: { classes: ["a", "b"], points: [] }, lens: "margins" }, lesson: null };
  const tab = { lab, isUnsaved: false };
  tab.autosave = new Autosave(lab, shelf, { remember() {}, setUnsaved: (isUnsaved) => (tab.isUnsaved = isUnsaved) });
  const change = (changes) => {
    lab.state = { ...lab.state, ...changes };
    tab.autosave.save();
  };
  tab.look = (lens) => change({ lens });
  tab.add = (x) => change({ scene: { ...lab.state.scene, points: [...lab.state.scene.points, [x, 0, 0]] } });
  const [latest] = shelf.list();
  if (latest) tab.autosave.open(latest.id);
  return tab;
}

const keptPoints = (shelf) => shelf.list().map(({ id }) => JSON.parse(shelf.content(id)).state.scene.points);

test("whatever tabs do, each point that was added stays on the shelf", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const [{ pick }, storage] = [generator(seed), storageOf()];
    const shelf = new Shelf(() => storage);
    const [tabs, added] = [[tabOn(shelf), tabOn(shelf)], []];
    for (let step = 0; step < 16; step++) {
      const [tab, deed] = [pick(tabs), pick(["add", "look", "look", "visit"])];
      if (deed === "visit") tabs.push(tabOn(shelf));
      else tab[deed](step);
      if (deed === "add") added.push(step);
      const kept = keptPoints(shelf).flatMap((points) => points.map(([x]) => x));
      assert.deepEqual(
        added.filter((x) => !kept.includes(x)),
        [],
        `seed ${seed}, step ${step}`,
      );
    }
  }
});

test("one tab's edits keep one place, and a scene that is replaced keeps its own", () => {
  const storage = storageOf();
  const shelf = new Shelf(() => storage);
  const tab = tabOn(shelf);
  for (const x of [1, 2, 3]) tab.add(x);
  assert.equal(shelf.list().length, 1);
  tab.autosave.turnPage();
  tab.lab.state = { scene: { classes: ["c", "d"], points: [] } };
  tab.add(9);
  assert.deepEqual(
    keptPoints(shelf)
      .map(({ length }) => length)
      .sort(),
    [1, 3],
  );
});

test("with no room, work stays unsaved through edits and looks, no other scene is dropped, and saving resumes", () => {
  const room = { characters: Infinity };
  const storage = storageOf(room);
  const shelf = new Shelf(() => storage);
  tabOn(shelf).add(1);
  const tab = tabOn(shelf);
  tab.autosave.turnPage();
  room.characters = Object.values(storage).join("").length;
  for (const deed of ["add", "add", "look"]) {
    tab[deed](2);
    assert.deepEqual([tab.isUnsaved, keptPoints(shelf)], [true, [[[1, 0, 0]]]]);
  }
  room.characters = Infinity;
  tab.look(3);
  assert.deepEqual(
    [
      tab.isUnsaved,
      keptPoints(shelf)
        .map(({ length }) => length)
        .sort(),
    ],
    [false, [1, 3]],
  );
});
