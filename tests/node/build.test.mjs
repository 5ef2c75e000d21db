import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

test("the embed is at most 250 kB gzipped", (context) => {
  const { length } = gzipSync(readFileSync(new URL("../../dist/margin-lab.embed.js", import.meta.url)));
  context.diagnostic(`${length} bytes`);
  assert.ok(length <= 250_000, `${length} bytes`);
});
