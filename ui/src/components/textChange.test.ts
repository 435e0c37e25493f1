import { expect, test } from "vitest";
import { cursorAfter, textChange } from "./textChange";

test.each([
  ["Finds an| order", "It finds an| order"],
  ["Finds an| order", "Finds an| order by number"],
  ["Finds an order|", "Finds an order by number|"],
  ["Finds an ord|er", "Finds|"],
  ["abc|def", "xyz|uvw"],
  ["aa|", "aaa|"],
  ["|", "new|"],
])("the cursor in %s is at %s", (before, after) => {
  const change = textChange(before.replace("|", ""), after.replace("|", ""));
  expect(cursorAfter(change, before.indexOf("|"))).toBe(after.indexOf("|"));
});
