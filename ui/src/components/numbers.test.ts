import { expect, test } from "vitest";
import { FAILURE_LIST, NUMBER_LIST, PORTS, STATUS_LIST, wholeNumber } from "./numbers";

test("a number is taken as meant", () => {
  const meant = { "0": 0, " 42 ": 42, "007": 7, "1 000": 1000, "12\u00a0345\u202f678": 12_345_678 };
  for (const [text, number] of Object.entries(meant)) expect(wholeNumber(text), text).toBe(number);
});

test("a text that is no whole number in range is refused", () => {
  const texts = ["0.5", "0,5", "1,000", "1.", "-1", "1e3", "0x10", "5 s", "1 0", "0 500", "", " ", "9".repeat(30)];
  for (const text of texts) expect(wholeNumber(text), text).toBeUndefined();
  expect(["0", "1", "65535", "65536"].map((text) => wholeNumber(text, PORTS))).toEqual([
    undefined,
    1,
    65535,
    undefined,
  ]);
});

test("one number in a list never becomes two", () => {
  expect(NUMBER_LIST.read("1, 5, 1 000,")).toEqual([1, 5, 1000]);
  expect(NUMBER_LIST.read(" ")).toEqual([]);
  for (const text of ["0,5", "0.5", "1,000", "1, -5"]) expect(NUMBER_LIST.read(text), text).toBeUndefined();
});

test("statuses need no space between them", () => {
  expect(STATUS_LIST.read("200,201 204")).toEqual([200, 201, 204]);
  expect(STATUS_LIST.read("200,5")).toBeUndefined();
  expect(FAILURE_LIST.read("429,5XX")).toEqual([429, "5xx"]);
  expect(FAILURE_LIST.read("200")).toBeUndefined();
});
