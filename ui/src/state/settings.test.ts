import { expect, test } from "vitest";
import english from "../i18n/en";
import { PLACES_BY_MESSAGE, settingOf } from "./settings";

const about = (code: string, field: string | null) => settingOf({ message: { code, args: {} }, field });

test("a finding at a toolset's field leads to it, and one at a tool's leads nowhere", () => {
  expect(about("any", "signing.headers")).toEqual({ view: "toolset", field: "signing.headers" });
  expect([about("any", "http.auth"), about("any", "authors"), about("any", null)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a message that names a setting leads there, not to the field that shows it", () => {
  expect(about("http-base-url-missing", "url")).toEqual({ view: "toolset", field: "base_url" });
});

test("every message with a place exists", () => {
  const source = `\n${Object.values(english).join("\n")}`;
  expect(Object.keys(PLACES_BY_MESSAGE).filter((code) => !source.includes(`\n${code} =`))).toEqual([]);
});
