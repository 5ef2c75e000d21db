import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { EMBED, STREET, assertShows, pageTest } from "../support/browser.mjs";

const read = (url) => JSON.parse(readFileSync(url, "utf8"));
const library = new URL("../../www/lessons/library/", import.meta.url);
const lessons = readdirSync(library).map((name) => read(new URL(name, library)));
const ownLesson = read(new URL("../fixtures/lesson-v1.json", import.meta.url));

/** An explanation is shown only if its step's claims hold of the live model. */
async function play(lab, { steps }) {
  for (const [index, step] of steps.entries()) {
    assert.ok(step.claims.length > 0, "every step makes a checked claim");
    assert.doesNotMatch(await lab.text(".lesson"), /[{…]|✓/);
    assert.match(await lab.text(".lesson"), new RegExp(`Step ${index + 1} of ${steps.length}`));
    await lab.press(step.choices?.[0].text ?? "Show me");
    assert.match(await lab.text(".verdict"), /✓|Not quite/, step.text);
    assert.equal(await lab.element.locator(".explanation").count(), 1, `A claim fails: ${step.explanation}`);
    assert.doesNotMatch(await lab.text(".explanation"), /[{…]/);
    assert.equal(await lab.element.locator(".notice.error").count(), 0);
    await lab.press(index + 1 < steps.length ? "Next" : "Finish");
  }
}

for (const lesson of lessons) {
  pageTest(`"${lesson.title}" plays to its end, its claims hold, and the user's scene comes back`, async (lab) => {
    await lab.set({ scene: STREET });
    await lab.click([2, 1.2]);
    const own = await lab.state();
    await lab.press("Lessons");
    await lab.element.locator(".lesson-list button", { hasText: lesson.title }).click();
    await play(lab, lesson);
    assert.deepEqual(await lab.state(), own);
    await lab.press("Undo");
    assert.deepEqual((await lab.scene()).points, STREET.points);
  });
}

pageTest("a step shows only its controls, and is passed by the user's own action", async (lab) => {
  await lab.set({ lesson: "widest-margin" });
  await lab.press("Next");
  await lab.press("It widens");
  assert.match(await lab.text(".verdict"), /Not quite. The answer is “It narrows”/);
  await lab.press("Next");
  assert.equal(await lab.element.locator(".header, .rail, .side").count(), 0);
  await lab.drag(0, [1.4, 1.5]);
  assert.equal(await lab.text(".verdict"), "✓ Done.");
});

const script = `<script type="application/json" data-lesson>${JSON.stringify(ownLesson)}</script>`;
pageTest(
  "an instructor's lesson of format 1 plays from a child script",
  { html: `${EMBED}<margin-lab>${script}</margin-lab>` },
  (lab) => play(lab, ownLesson),
);

pageTest("a false claim withholds its explanation", async (lab) => {
  await lab.set({ lesson: { ...ownLesson, steps: [{ ...ownLesson.steps[0], claims: [["errors", ">", 99]] }] } });
  await lab.press(ownLesson.steps[0].choices[0].text);
  assert.equal(await lab.element.locator(".explanation").count(), 0);
});

pageTest("a faulty lesson is refused by its field, and the scene stays", async (lab) => {
  const before = await lab.scene();
  const withStep = (changes) => ({ ...ownLesson, steps: [{ ...ownLesson.steps[0], ...changes }] });
  for (const [lesson, message] of [
    ["nonsense", /lesson must be one of widest-margin/],
    [{ ...ownLesson, version: 2, newField: 1 }, /lesson.version is 2/],
    [withStep({ claims: [["luck", ">", 1]] }), /steps\[0\].claims\[0\]\[0\] must be one of/],
    [withStep({ text: "{luck}" }), /placeholder/],
    [withStep({ setup: {} }), /setup must be given a scene or an example/],
    [withStep({ then: { remove: [99] } }), /then must be about points 0 to/],
    [withStep({ then: { settings: { C: -1 } } }), /then.settings: C must be/],
  ]) {
    await assert.rejects(lab.set({ lesson }), message);
    await assertShows(lab, ".notice", message);
  }
  assert.deepEqual(await lab.scene(), before);
});
