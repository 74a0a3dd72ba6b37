import { expect, test } from "vitest";
import { columnTexts } from "./table-text.ts";

test.each([
  [{ name: "people" }, [1234567, 5, null], ["1,234,567", "5", null]],
  [{ name: "survey_year" }, [1492, 2020], ["1492", "2020"]],
  [{ name: "built" }, [1899, 2020], ["1899", "2020"]],
  [{ name: "height", unit: "m" }, [1899, 2020], ["1,899", "2,020"]],
  [{ name: "parcelID" }, [9007199254740993n, 12345], ["9007199254740993", "12345"]],
  [{ name: "price" }, [1200.5, -3.25, 7], ["1,200.50", "-3.25", "7.00"]],
  [{ name: "size" }, [10000 / 3, 1 / 30], ["3,333.3333", "0.0333"]],
  [{ name: "trace" }, [1e-9, 2500], ["0.000000001", "2,500"]],
  [{ name: "dry", type: "boolean" }, [1, 0], ["true", "false"]],
])("the column %j", (column, values, texts) => {
  const table = { columns: [{ type: "real", ...column }], rows: values.map((value) => [value]) };
  expect(columnTexts(table, 0)).toEqual(texts);
});
