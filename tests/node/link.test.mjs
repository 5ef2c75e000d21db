import assert from "node:assert/strict";
import { test } from "node:test";
import { fuzzLinks } from "../../fuzz/link.mjs";
import { importSources } from "../support/sources.mjs";

const { decodeLink, encodeLink } = await importSources("share/link");
const content = {
  names: ["ü", "</script>", "😀"],
  numbers: Array.from({ length: 300 }, (_, index) => Math.sin(index)),
};
const link = await encodeLink(content);

test("a link survives what mail and chat programs do to it", async () => {
  const wrapped = (gap) => link.replace(/.{70}/g, `$&${gap}`);
  for (const text of [link, `${link}.`, `${link}),`, `${link}%3E`, wrapped("%0D%0A"), wrapped("%20")]) {
    assert.deepEqual(await decodeLink(text), content);
  }
});

test("a link that is cut off anywhere says so", async () => {
  for (let length = 2; length < link.length; length += length < link.length - 20 ? 37 : 1) {
    await assert.rejects(decodeLink(link.slice(0, length)), /cut off or damaged/, `at ${length}`);
  }
});

test("mutated links are refused with a message, or drawn", async () => {
  const { opened, refused } = await fuzzLinks(1500, 1);
  assert.ok(opened > 200 && refused > 200, `${opened} opened, ${refused} refused`);
});
