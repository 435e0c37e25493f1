// A linked file in the window: an edit from outside, and Save.
import { setTimeout as sleep } from "node:timers/promises";
import { range, sampleTool } from "./measure.js";

/** YAML with a comment over each tool, as a team would keep it. */
async function commentedFile(box, name, count) {
  const tools = range(count).map((index) => sampleTool(index, "https://shop.example.com", 1));
  const path = box.path(`${name}.yaml`);
  await box.ok(["export", "--file", box.toolsetFile({ name, tools }), "-o", path]);
  return box.write(path, box.read(path).replace(/^ *- name: lookup_/gm, "# Reviewed\n$&"));
}

export async function timeLinkedFile({ box, app, time, openToolset }, count) {
  const [name, tools] = [`linked-${count}`, count.toLocaleString("en")];
  const path = await commentedFile(box, name, count);
  await box.ok(["link", path]);
  await openToolset(name);
  await app.click("lookup_0", { role: "option" });

  await time(`Show an outside edit of a linked file of ${tools} tools`, 5, async (index) => {
    // So that the edits fall at different moments between two looks at the file.
    await sleep(53 * index);
    const text = `Edited ${index}`;
    box.write(path, box.read(path).replace(/Look up order 0|Edited \d/, text));
    return [
      { kind: "wait", selector: "body", since: Date.now() },
      { selector: "main input[lang=en]", text },
    ];
  });
  await time("Save a tool into it", 5, async (index) => {
    await app.fill("Description · English", `Saved ${index}`);
    await app.waitForText("Unsaved changes");
    return [
      { kind: "press", selector: "main header button", value: "Save" },
      { selector: "main header [role=status]" },
    ];
  });
}
