import assert from "node:assert/strict";
import { test } from "node:test";
import { XMLParser } from "fast-xml-parser";
import { json, mock, needs, sandbox } from "../support/index.js";
import { stdioServer } from "../support/stdio.js";

const bare = await sandbox({ keyring: false });
const BIG = "9007199254740993";
const ODD = 'a/b?c=d&e#f "{{order}}" {{tenant}} {id}';
const CREATED = `{"id":${BIG},"price":1.10,"odd":${JSON.stringify(ODD)},"lines":[{"sku":"A"}]}`;
const raw = (body, status = 200) => ({ status, headers: { "content-type": "application/json" }, body });

const shop = () => mock(({ path }) => (path === "/create" ? raw(CREATED, 201) : json({ status: "new" })));
const paths = ({ requests }) => requests.map(({ path }) => path);
const tool = (name, cases, more) => ({ name, url: `/${name}`, input_schema: { type: "object" }, cases, ...more });
const create = (more, one) => tool("create", [{ name: "make", capture: { order: "/id" }, ...one }], more);
const fetchOrder = (more) => tool("fetch", [{ name: "get", arguments: { id: "{{order}}" } }], more);
const toolset = (endpoint, tools, more) => ({ platform: "http", base_url: endpoint.origin, tools, ...more });
const run = (...[endpoint, tools, flags = [], more]) =>
  bare.run(["test", "--file", bare.toolsetFile(toolset(endpoint, tools, more)), ...flags]);
const results = ({ json: report }) => report.cases.map(({ name, result }) => `${name} ${result}`).join(", ");
const junit = (box, path) =>
  new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(box.read(path)).testsuites;

test("captured values stay data in a path, a query, a header and a body, with their digits", async () => {
  const endpoint = await shop();
  const capture = { order: "/id", price: "/price", odd: "/odd", lines: "/lines" };
  const fixed = [
    { place: "header", name: "X-Odd", value: "{{odd}}" },
    { place: "query", name: "odd", value: "{{odd}}" },
  ];
  const sent = { id: "{{order}}", price: "{{price}}", text: "#{{order}} {{odd}}", lines: "{{lines}}" };
  const tools = [
    tool("fetch", [{ arguments: sent }], { url: "/fetch/{{odd}}/{{order}}", http: { fixed } }),
    create({}, { capture }),
  ];
  const { code, output } = await run(endpoint, tools, [], { variables: { tenant: "acme", order: 1 } });
  assert.equal(code, 0, output);
  assert.match(output, new RegExp(`Captured order = ${BIG}`));
  const { url, headers, text } = endpoint.last;
  const { pathname, searchParams } = new URL(url, endpoint.origin);
  assert.deepEqual(pathname.split("/").map(decodeURIComponent), ["", "fetch", ODD, BIG]);
  assert.deepEqual([[...searchParams], headers["x-odd"]], [[["odd", ODD]], ODD]);
  assert.equal(text, `{"id":${BIG},"price":1.10,"text":${JSON.stringify(`#${BIG} ${ODD}`)},"lines":[{"sku":"A"}]}`);
});

test("one tool or one case brings in only the cases that it needs, and --var stands in for them", async () => {
  const endpoint = await shop();
  const tools = [fetchOrder(), tool("create", [{ name: "other" }, { name: "make", capture: { order: "/id" } }])];
  for (const flags of [["fetch"], ["--case", "get"]]) {
    const { json: report } = await run(endpoint, tools, [...flags, "--json"]);
    assert.deepEqual(Object.fromEntries(report.cases.map((one) => [one.name, one.pulled_in])), {
      make: true,
      get: false,
    });
  }
  assert.equal(results(await run(endpoint, tools, ["fetch", "--var", "order=5", "--json"])), "get pass");
  assert.deepEqual(paths(endpoint), ["/create", "/fetch", "/create", "/fetch", "/fetch"]);
  assert.equal(endpoint.last.text, '{"id":5}');
});

test("with --jobs a case waits for its value while the others run beside it", async () => {
  // The order is made only once both independent cases have arrived.
  const endpoint = await mock(({ path }) =>
    path === "/fetch" ? json({}) : endpoint.request(3).then(() => raw(CREATED)),
  );
  const outcome = await run(endpoint, [fetchOrder(), create(), tool("ping", [{}, {}])], ["--jobs", "4", "--json"]);
  assert.equal(results(outcome), "get pass, make pass, #1 pass, #2 pass");
  assert.deepEqual([endpoint.last.path, endpoint.last.text], ["/fetch", `{"id":${BIG}}`]);
});

test("a case is skipped with the reason when its value does not come", async () => {
  const causes = [
    [create({}, { capture: { order: "/nowhere" } }), 1, /which failed/, ["/create"]],
    [create({}, { expect: { status: 200 } }), 1, /which failed/, ["/create"]],
    [create({ permission: "blocked" }), 2, /create is blocked/, []],
    [create({ enabled: false }), 2, /create is disabled/, []],
    [create({ permission: "needs_approval" }), 2, /not agreed/, []],
  ];
  for (const [capturer, exit, reason, sent] of causes) {
    const endpoint = await shop();
    const { code, json: report } = await run(
      endpoint,
      [fetchOrder(), capturer],
      ["fetch", "--json", "--junit", "j.xml"],
    );
    const { result, reasons, lacks } = report.cases[1];
    assert.deepEqual([code, report.ok, result, lacks, paths(endpoint)], [exit, false, "skip", "order", sent]);
    assert.match(reasons[0], /needs "order" from the case "create: make"/);
    assert.match(junit(bare, "j.xml").testsuite[1].testcase.skipped.message, reason);
  }
  const { stdout } = await run(await shop(), [fetchOrder(), causes[0][0]]);
  assert.match(
    stdout,
    /Cannot capture "order": the result has nothing at "\/nowhere"[\s\S]*skip +fetch: get\n.*which failed/,
  );
});

test("a case that waits for a value is approved before anything is sent", async () => {
  const endpoint = await shop();
  const input_schema = { type: "object", properties: { id: { type: "integer" } } };
  const tools = [fetchOrder({ permission: "needs_approval", input_schema }), create()];
  const { code, stderr } = await run(endpoint, tools);
  assert.deepEqual([code, paths(endpoint)], [2, []]);
  assert.match(stderr, /"id": "\{\{order\}\}"/);
  assert.equal((await run(endpoint, tools, ["--yes"])).code, 0);
});

test("a captured value of another type is refused with its argument's name", async () => {
  const input_schema = { type: "object", properties: { id: { type: "string" } } };
  const { stdout } = await run(await shop(), [fetchOrder({ input_schema }), create()]);
  assert.match(stdout, /At "\/id":\s+Expected string, found number/);
});

test("a cycle, a name that two cases capture and a bad schema stop the run, and fail lint", async () => {
  const endpoint = await shop();
  const back = tool("fetch", [{ name: "get", arguments: { id: "{{order}}" }, capture: { seen: "/status" } }]);
  const faults = [
    [[back, create({}, { arguments: { after: "{{seen}}" } })], /fetch: get → create: make → fetch: get/],
    [[fetchOrder(), create(), create({ name: "again" })], /Several cases capture "order".*create: make, again: make/],
    [[create({}, { expect: { schema: { properties: { id: { type: "text" } } } } })], /schema\/properties\/id\/type/],
    [[create({}, { capture: { order: "id" } })], /not a JSON pointer/],
  ];
  for (const [tools, pattern] of faults) {
    const path = bare.toolsetFile(toolset(endpoint, [tool("ping", [{}]), ...tools]));
    const [tested, linted] = await Promise.all(["test", "lint"].map((name) => bare.run([name, "--file", path])));
    assert.deepEqual([tested.code, linted.code], [2, 1]);
    for (const { output } of [tested, linted]) assert.match(output, pattern);
  }
  assert.deepEqual(paths(endpoint), []);
  const misspelt = bare.toolsetFile(toolset(endpoint, [create({}, { expect: { schema: { requird: ["id"] } } })]));
  assert.match((await bare.ok(["lint", "--file", misspelt])).output, /expect\/schema\/requird.*"required"/);
});

test("braces that nothing defines are sent and expected as they are written", async () => {
  const endpoint = await mock(({ text }) => raw(text));
  const text = "Dear {{name}}, {{ user.id }}";
  const cases = [{ arguments: { text }, expect: { contains: text, json: { "/text": text } } }];
  const { code, stderr } = await run(endpoint, [tool("greet", cases), create({}, { capture: { all: "" } })]);
  assert.deepEqual([code, endpoint.requests[0].json], [0, { text }]);
  assert.match(stderr, /greet: #1.*\{\{name\}\} stays as text/);
});

test("a value is text in a pattern and a key in a pointer", async () => {
  const endpoint = await mock(({ path }) => json(path === "/create" ? { id: "a.b/c" } : { "a.b/c": "aXb/c" }));
  const expects = [
    { json: { "/{{order}}": "aXb/c" } },
    { schema: { additionalProperties: { pattern: "^{{order}}$" } } },
  ];
  const cases = expects.map((expect) => ({ expect }));
  assert.equal(
    results(await run(endpoint, [create(), tool("fetch", cases)], ["--json"])),
    "make pass, #1 pass, #2 fail",
  );
});

test("a failed case shows the handler's words and a diff, in the terminal and in JUnit", async () => {
  const endpoint = await mock(() => json({ error: "The warehouse is closed", state: "new" }, 503));
  const expect = { status: 200, json: { "/state": "paid" }, schema: { required: ["id"] } };
  const { stdout } = await run(endpoint, [tool("fetch", [{ expect }])], ["--junit", "diff.xml"]);
  for (const text of [stdout, junit(bare, "diff.xml").testsuite.testcase.failure["#text"]]) {
    assert.match(text, /requires "\/id"[\s\S]*The warehouse is closed/);
    assert.match(text, /- status: 200\s+\+ status: 503\s+- \/state: "paid"\s+\+ \/state: "new"/);
  }
});

test("a chain passes a value from one call of an MCP server to the next", needs.programs, async () => {
  const { toolset: server } = stdioServer(bare, "initialize");
  const cases = [
    { name: "second", expect: { schema: { type: "integer", exclusiveMinimum: "{{first}}" } } },
    { name: "same", expect: { schema: { const: "{{first}}" } } },
    { name: "first", capture: { first: "" } },
  ];
  const path = bare.toolsetFile({ ...server, fixed: [], tools: [{ name: "count", cases }] });
  const outcome = await bare.run(["test", "--file", path, "--allow-run", "--json"]);
  assert.equal(results(outcome), "second pass, same fail, first pass");
  assert.match(outcome.json.cases[1].reasons[0], /\{"const":1\}.*got 3/);
});

test("a captured token is sent as it came, and hidden in the output, JUnit and history", async () => {
  const box = await sandbox();
  const [token, pin] = ["sesame-4eC39HqLyjWDarjt", "k9z"];
  const endpoint = await mock(({ path, headers }) =>
    json(path === "/login" ? { access_token: token, s: pin, id: "ord_42" } : { heard: headers }),
  );
  const fixed = [
    { place: "header", name: "Authorization", value: "Bearer {{pass}}" },
    { place: "header", name: "X-Api-Key", value: "{{s}}" },
  ];
  const tools = [
    tool("fetch", [
      { arguments: { id: "{{order}}", password: "{{pass}}" }, expect: { json: { "/heard": "{{pass}}" } } },
    ]),
    tool("login", [{ capture: { pass: "/access_token", s: "/s", order: "/id" } }]),
  ];
  await box.ok(["import", box.toolsetFile(toolset(endpoint, tools, { fixed })), "--yes"]);
  const { code, output } = await box.run(["test", "shop/fetch", "--junit", "j.xml"]);
  assert.equal(code, 1, output);
  const [login, fetched] = endpoint.requests.map(({ headers }) => [headers.authorization, headers["x-api-key"]]);
  assert.deepEqual(
    [login, fetched],
    [
      [undefined, undefined],
      [`Bearer ${token}`, pin],
    ],
  );
  assert.equal(endpoint.last.json.password, token);
  const history = await Promise.all(["1", "2"].map((id) => box.ok(["history", "--show", id, "--json"])));
  for (const text of [output, box.read("j.xml"), ...history.map(({ stdout }) => stdout)]) {
    assert.match(text, /secret hidden/);
    assert.ok(!text.includes(token) && !text.includes(pin), text);
  }
  assert.match(output, /Captured order = "ord_42"/);
});

test("Send again has the values that a case had captured, unless history hides one", async () => {
  const box = await sandbox();
  const endpoint = await mock(() => raw(`{"id":${BIG},"odd":${JSON.stringify(ODD)},"token":"sesame-4eC39HqLyjW"}`));
  const fixed = (name, value) => ({ http: { fixed: [{ place: "header", name, value }] } });
  const tools = [
    create(fixed("Authorization", "Bearer {{pass}}"), { capture: { order: "/id", odd: "/odd", pass: "/token" } }),
    tool("cancel", [{}], { url: "/cancel/{{order}}", ...fixed("X-Odd", "{{odd}}") }),
    tool("guarded", [{}], fixed("Authorization", "Bearer {{pass}}")),
  ];
  const variables = { order: 1, tenant: "acme" };
  await box.ok(["import", box.toolsetFile(toolset(endpoint, tools, { variables })), "--yes"]);
  await box.ok(["test", "shop"]);
  const again = (id, ...flags) => box.run(["history", "--again", id, ...flags]);
  assert.match((await again("3")).stderr, /secret in the captured value "pass"/);
  await again("1");
  await again("2");
  await again("3", "--var", "pass=sesame-4eC39HqLyjW");
  const sent = endpoint.requests.map(({ path, headers }) => [path, headers.authorization, headers["x-odd"]]);
  assert.deepEqual(sent.slice(3), sent.slice(0, 3));
  assert.deepEqual(sent[1], [`/cancel/${BIG}`, undefined, ODD]);
});

test("a token from --var reaches every case in place of the captured one, and is hidden too", async () => {
  const endpoint = await mock(({ headers }) => json({ token: "fresh", heard: headers.authorization }));
  const fixed = [{ place: "header", name: "Authorization", value: "Bearer {{pass}}" }];
  const tools = [tool("login", [{ capture: { pass: "/token" } }, { expect: { status: 201 } }])];
  const { output } = await run(endpoint, tools, ["--var", "pass=open-sesame", "--junit", "var.xml"], { fixed });
  assert.equal(endpoint.last.headers.authorization, "Bearer open-sesame");
  for (const text of [output, bare.read("var.xml")]) {
    assert.match(text, /Bearer \[secret hidden\]/);
    assert.doesNotMatch(text, /sesame/);
  }
});

test("a captured value goes into the path of an environment's base URL", async () => {
  const endpoint = await mock(() => json({ id: 7 }));
  const environments = [{ name: "own", base_url: `${endpoint.origin}/{{order}}`, variables: { order: "new" } }];
  await run(endpoint, [fetchOrder(), create()], ["--env", "own"], { environments });
  assert.deepEqual(paths(endpoint), ["/new/create", "/7/fetch"]);
});

test("a variable fills a fixed value for the case that captures its next value, unless it is blank", async () => {
  const endpoint = await mock(() => json({ id: 7 }));
  const fixed = [{ place: "header", name: "X-Order", value: "{{order}}" }];
  for (const order of ["first", ""]) await run(endpoint, [create(), fetchOrder()], [], { fixed, variables: { order } });
  assert.deepEqual(
    endpoint.requests.map(({ headers }) => headers["x-order"]),
    ["first", "7", undefined, "7"],
  );
});
