// What a user would do in the form, done from a terminal by way of the toolset's file.

export async function exported(box, toolset) {
  return (await box.ok(["export", toolset])).json;
}

export async function toolsByName(box, toolset) {
  return Object.fromEntries((await exported(box, toolset)).tools.map((tool) => [tool.name, tool]));
}

/** `change` gets the file and its tools by name, and edits them in place. */
export async function edit(box, toolset, change) {
  const file = await exported(box, toolset);
  change(file, Object.fromEntries(file.tools.map((tool) => [tool.name, tool])));
  return box.ok(["import", "-", "--prune", "--yes"], { stdin: JSON.stringify(file) });
}

/** As the window does it: the id stays. */
export function rename(thing, name) {
  Object.assign(thing, { id: thing.id ?? thing.name, name });
}

export async function lastRun(box, scope) {
  return (await box.ok(["history", scope, "--json"])).json.runs[0];
}
