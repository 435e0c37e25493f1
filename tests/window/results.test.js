import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { json, mock, sandbox, until } from "../support/index.js";
import { openResultTab, openTool, send, showsCases } from "../support/panel.js";

const box = await sandbox();
const working = () => json({ left: 12 });
const endpoint = await mock(working);
const tools = [
  { name: "stock", url: endpoint.url("/stock"), operation: "read", cases: [{ name: "north" }, { name: "south" }] },
  { name: "price", url: endpoint.url("/price"), cases: [{ name: "lamp" }] },
  { name: "unfinished", cases: [{ name: "draft" }] },
];
const environments = [{ name: "staging", origin: (await mock()).origin }];
await box.seed({ platform: "http", auth: { type: "bearer" }, secret: "canary-first-token", environments, tools });
const app = await box.window();

const shows = (expected) => showsCases(app, expected);

async function openCases() {
  await openTool(app, "stock");
  await app.click("Saved cases", { role: "tab" });
}

async function setUrl(url) {
  await app.click("Definition", { role: "tab" });
  await app.fill("URL", url);
}

test("a tool's cases and All cases are one set of results, and a tool with no URL fails alone", async () => {
  await openCases();
  await app.click("Run all");
  await shows("north pass, south pass");
  await app.click("All cases");
  await shows("north pass, south pass, lamp -, draft -");

  endpoint.handler = ({ path }) => (path === "/stock" ? { status: 500 } : working());
  await app.click("Run all");
  await shows("north fail, south fail, draft fail, lamp pass");
  await app.waitForText("There is no URL yet");
  await openCases();
  await shows("north fail, south fail");

  endpoint.handler = working;
  await app.click("Run north");
  await shows("north pass, south fail");
  await app.click("All cases");
  await shows("south fail, draft fail, north pass, lamp pass");
});

test("an environment, an edit and a new secret each outdate a case's result, and a deletion takes it away", async () => {
  await app.command("delete_tools", { ids: [3] });
  await app.reload();
  await app.click("All cases");
  await shows("south fail, north pass, lamp pass");

  await app.choose("Environment", `staging · ${new URL(environments[0].origin).host}`);
  await app.waitForText("3 outdated");
  await app.screenshot("cases-outdated");
  await app.choose("Environment", "Tool’s URL");
  await shows("south fail, north pass, lamp pass");

  await openTool(app, "stock");
  await setUrl(endpoint.url("/elsewhere"));
  await app.click("Saved cases", { role: "tab" });
  await app.waitForText("2 outdated");
  await shows("north -, south -");
  await setUrl(endpoint.url("/stock"));
  await app.click("Saved cases", { role: "tab" });
  await shows("north pass, south fail");

  await box.ok(["secret", "set", "shop"], { stdin: "canary-second-token" });
  await shows("north -, south -");
});

test("a checkup and a call stay current through new words, and not through a new URL", async () => {
  await app.click("Checkup", { role: "tab" });
  await app.click("Run checkup");
  await app.waitForText("2 failed");
  await send(app, endpoint);
  await app.waitForText("200 OK");

  await setUrl(endpoint.url("/elsewhere"));
  await app.waitForText("outdated · 200");
  await app.click("Checkup", { role: "tab" });
  await app.waitForText("has changed since the last checkup");
  await app.waitForNoText("2 failed");
  await app.screenshot("results-outdated");

  await app.click("Definition", { role: "tab" });
  await app.fill("Description", "Tells what is left");
  await setUrl(endpoint.url("/stock"));
  await app.click("Save");
  await app.waitForText("200 OK");
  await app.click("Checkup", { role: "tab" });
  await app.waitForText("2 failed");
});

test("a case cannot expect two values at one pointer", async () => {
  await openCases();
  await app.click("Edit north");
  for (const index of [0, 1]) {
    await app.click("+ Add value");
    await app.fill("JSON pointer", "/left", { index });
  }
  await app.waitForText("“/left” is here twice");
  await app.screenshot("case-pointer-twice");
  await app.click("Remove");
  await app.fill("Expected JSON", "12");
  await app.click("Save");
  await app.waitForText("Case saved");
});

test("an image is drawn in Result and Response, and other binary data is told by its type", async () => {
  const drawnWidths = () =>
    app.execute(() => [...document.querySelectorAll("[data-run] img")].map((it) => it.naturalWidth));
  const isDrawn = () => until(async () => String(await drawnWidths()) === "160", "the image");
  const body = deflateSync(bitmap(160, 60));
  endpoint.handler = () => ({ headers: { "content-type": "image/bmp", "content-encoding": "deflate" }, body });
  await send(app, endpoint);
  await isDrawn();
  await app.screenshot("reply-image");
  await openResultTab(app, "Response");
  await app.waitForText("content-encoding: deflate");
  await isDrawn();

  endpoint.handler = () => ({ headers: { "content-type": "audio/mpeg" }, body });
  await send(app, endpoint);
  await app.waitForText("This is not text, so its bytes are not shown.");
  await app.screenshot("reply-binary");
});

function bitmap(width, height) {
  const pixels = Buffer.alloc(width * height * 3, Buffer.from([200, 120, 40]));
  const head = Buffer.alloc(54, "BM".padEnd(54, "\0"));
  const fields = { 2: 54 + pixels.length, 10: 54, 14: 40, 18: width, 22: height, 26: 1 + (24 << 16) };
  for (const [offset, value] of Object.entries(fields)) head.writeUInt32LE(value, Number(offset));
  return Buffer.concat([head, pixels]);
}
