import { FluentBundle, FluentResource } from "@fluent/bundle";
import { expect, test } from "vitest";
import { Entries } from "./Entries";
import en from "./en";
import ru from "./ru";

test.each([
  ["en", Object.values(en)],
  ["ru", Object.values(ru)],
])("each entry in %s reads as it does when Fluent parses the whole files", (language, files) => {
  const [whole, entries] = [new FluentBundle(language, { useIsolating: false }), new Entries(language, files)];
  const resources = files.map((file) => new FluentResource(file));
  for (const resource of resources) whole.addResource(resource);
  const ids = resources.flatMap(({ body }) => body.map(({ id }) => id));
  expect(ids.length).toBeGreaterThan(1000);
  for (const id of ids) {
    const pattern = whole.getMessage(id)?.value;
    expect(entries.text(id, { count: 2 }), id).toBe(
      pattern ? whole.formatPattern(pattern, { count: 2 }, []) : undefined,
    );
  }
});
