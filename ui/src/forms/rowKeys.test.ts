import { expect, test } from "vitest";
import { NO_ROWS, rekeyed } from "./rowKeys";

test.each([
  ["a row added above", "new a b", [2, 0, 1]],
  ["a rename", "a bc", [0, 1]],
  ["a removal", "b", [1]],
  ["a move", "b a", [1, 0]],
  ["a name typed twice", "a a", [0, 1]],
])("keys after %s", (_, names, keys) => {
  expect(rekeyed(rekeyed(NO_ROWS, ["a", "b"]), names.split(" ")).keys).toEqual(keys);
});
