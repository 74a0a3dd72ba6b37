import { expect, test } from "vitest";
import { Desk } from "../testing/desk.ts";
import { line, metric, point, rectangle } from "../testing/make-data.ts";
import { suggestQuestions, suggestRequests } from "./first-steps.ts";

const four = (shape) =>
  metric(
    ...[10, 20, 30, 60].map((depth, index) => [
      shape(100 * index),
      { siteID: index, "cost and then delete": 1, year: 2001, depth, owner: index % 2 ? "Ann" : "Bo" },
    ]),
  );
const files = {
  "wells.geojson": four((x) => point(x, 0)),
  "paths.geojson": four((x) => line([x, 0], [x, 50])),
  "plots.geojson": four((x) => rectangle(x, 0, x + 10, 10)),
};

test.each(Object.keys(files))("each question suggested for %s is answered from it", async (id) => {
  const desk = await Desk.with(files);
  const questions = suggestQuestions(desk.workspace.dataset(id));
  expect(questions.join()).toMatch(/owner.*average depth/);
  for (const question of questions) {
    desk.conversation.about(id);
    await desk.conversation.submit(question);
    expect(desk.last.state?.status, `${question} ${desk.said}`).toBe("done");
    expect(desk.last.state.checked.steps[0].sources[0].ref).toBe(id);
    if (question.includes("average")) expect(desk.said).toMatch(/\b30\b/);
  }
  expect(desk.paths).toHaveLength(3);
});

test("one of the first suggestions is a question, which is answered at once", async () => {
  const desk = await Desk.with(files);
  await desk.conversation.submit(suggestRequests(desk.workspace.state.datasets).find((text) => text.endsWith("?")));
  expect(desk.last.state?.status, desk.said).toBe("done");
  expect(desk.last.state.answers.at(-1).table.rows.toSorted()).toEqual([
    ["Ann", 2],
    ["Bo", 2],
  ]);
});
