// Crowded scenes are drawn through caches, which must never show.
import assert from "node:assert/strict";
import { EMBED, pageTest } from "../support/browser.mjs";
import { Driver } from "../support/driver.mjs";
import { bands } from "../support/scenes.mjs";

const FIGURE = '<margin-lab controls="none" layers="none" style="width: 600px"></margin-lab>';

function colourAt(lab, [x, y]) {
  return lab.ask(
    (element, at) => {
      const canvas = element.shadowRoot.querySelector(".plot canvas");
      const [place, box] = [element.toClient(...at), canvas.getBoundingClientRect()];
      // Left of a marker's digit, and still inside a dot.
      const [left, top] = [place.x - box.x - (element.scene.points.length > 300 ? 0 : 4.5), place.y - box.y];
      return [...canvas.getContext("2d").getImageData(left * devicePixelRatio, top * devicePixelRatio, 1, 1).data];
    },
    [x, y],
  );
}

for (const [look, n] of [
  ["markers", 200],
  ["dots", 2000],
]) {
  pageTest(
    `after a drag among ${look}, the picture is the one drawn afresh`,
    { html: EMBED + FIGURE + FIGURE },
    async (lab, page) => {
      const [from, to] = [
        [-3.2, 2.6],
        [3.2, -2.6],
      ];
      const scene = bands({ n });
      scene.points[0] = [...from, 0];
      await lab.set({ scene });
      const [marked, paper] = [await colourAt(lab, from), await colourAt(lab, to)];
      assert.notDeepEqual(marked, paper);
      await lab.drag(0, to);
      await lab.keys("Escape");
      assert.deepEqual(await colourAt(lab, from), paper);
      assert.notDeepEqual(await colourAt(lab, to), paper);

      const fresh = new Driver(page, page, 1);
      await fresh.set({ state: await lab.state() });
      assert.ok((await lab.picture()) === (await fresh.picture()));
    },
  );
}
