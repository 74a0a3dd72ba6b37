import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, rectangle } from "../../testing/make-data.ts";

const VALUE = `x'); DROP TABLE layer_1; -- "\\ $1 ?`;

test.each([`a"; DROP TABLE layer_1; --`, " row", "it's ? $1 /* ", "select"])(
  "a field called %j is only a name, in every table operation",
  async (key) => {
    const number = `${key}2`;
    const plots = metric(
      [rectangle(0, 0, 10, 10), { [key]: VALUE, [number]: 1 }],
      [rectangle(10, 0, 20, 10), { [key]: VALUE, [number]: 3 }],
      [rectangle(20, 0, 30, 10), { [key]: null, [number]: 5 }],
    );
    const desk = await Desk.with({ "plots.geojson": plots, "other.geojson": plots });
    const input = "plots.geojson";
    const statistics = [{ stat: "sum", field: number }];
    const lastColumn = async (step) =>
      (await desk.layerFrom([{ input, ...step }])).rows.map((row) => Object.values(row).at(-1));
    const formula = `"${number.replaceAll('"', '""')}" * 2`;

    expect(await lastColumn({ op: "filter", where: { field: key, is: "=", value: VALUE } })).toEqual([1, 3]);
    expect(await lastColumn({ op: "calculate", name: `${key}3`, formula })).toEqual([2, 6, 10]);
    expect(await lastColumn({ op: "sort", by: number, order: "descending" })).toEqual([5, 3, 1]);
    expect(await lastColumn({ op: "summarize", by: key, statistics })).toEqual([4, 5]);
    expect(await lastColumn({ op: "dissolve", by: key, statistics })).toEqual([4, 5]);
    expect(await lastColumn({ op: "summarize_within", features: "other.geojson", statistics })).toEqual([1, 3, 5]);
    expect(await lastColumn({ op: "join", table: "other.geojson", key })).toEqual([1, 1, null]);
    expect(await lastColumn({ op: "weighted_index", weights: [{ field: number, weight: 1 }] })).toEqual([0, 0.5, 1]);
    await desk.run([{ op: "total", input, statistics }]);
    expect(desk.said).toMatch(/ is 9\.$/);
    await desk.run([{ op: "unique_values", input, field: key }]);
    expect(desk.said).toContain(`${VALUE} (2). It is empty in 1 row.`);
  },
);

test("a field called $area is not mistaken for the ground area", async () => {
  const desk = await Desk.with({ "plots.geojson": metric([rectangle(0, 0, 10, 10), { $area: 7 }]) });
  await desk.try([{ op: "summarize", input: "plots.geojson", by: "$area" }]);
  expect(desk.said).toMatch(/Rename that field/);
});
