// Certificates and proxies, beside real openssl, curl and a SOCKS server.
import assert from "node:assert/strict";
import { connect } from "node:net";
import { test } from "node:test";
import { freePort, json, mock, needs, sandbox, until } from "../support/index.js";

const box = await sandbox({ keyring: false });

async function call(url, env) {
  const file = await box.toolsetFile({ platform: "http", tools: [{ name: "t", url }] });
  const { json: run } = await box.run(["call", "t", "--file", file, "--json"], { env });
  return { code: run.ok ? "ok" : run.findings[0].code, message: run.findings[0]?.message };
}

async function openssl(command) {
  const made = await box.exec("openssl", command.split(" "));
  assert.equal(made.code, 0, made.output);
}

const KEY = "-newkey rsa:2048 -nodes -keyout tls.key";

/** `req -x509` cannot choose its dates, so this signs a request with its own key. */
async function dated(start, end) {
  box.write("index", "");
  const settings =
    "database=index\nnew_certs_dir=.\nrand_serial=yes\ndefault_md=sha256\npolicy=any\nx509_extensions=ext";
  box.write("ca.cnf", `[own]\n${settings}\n[any]\ncommonName=supplied\n[ext]\nbasicConstraints=CA:TRUE\n`);
  await openssl(`req -new ${KEY} -subj /CN=localhost -out tls.csr`);
  const dates = `-startdate ${start}0101000000Z -enddate ${end}0101000000Z`;
  await openssl(`ca -batch -config ca.cnf -name own -selfsign -keyfile tls.key -in tls.csr -out tls.pem ${dates}`);
}

const plain = (more) => () => openssl(`req -x509 ${KEY} -out tls.pem ${more}`);

/** With no extensions, as LibreSSL's `req -x509` makes it. */
async function firstVersion() {
  await openssl(`req -new ${KEY} -subj /CN=localhost -out tls.csr`);
  await openssl("x509 -req -in tls.csr -signkey tls.key -out tls.pem");
}

const curve = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-384 -nodes -keyout tls.key -out tls.pem";

for (const [what, make, host, expected, tls] of [
  ["with only a common name", plain("-subj /CN=localhost"), "localhost", "ok"],
  ["over TLS 1.2", plain("-subj /CN=localhost"), "localhost", "ok", { maxVersion: "TLSv1.2" }],
  ["of version 1, over TLS 1.2", firstVersion, "localhost", "ok", { maxVersion: "TLSv1.2" }],
  [
    "on a curve, over TLS 1.2",
    () => openssl(`${curve} -subj /CN=localhost`),
    "localhost",
    "ok",
    { maxVersion: "TLSv1.2" },
  ],
  ["for an address", plain("-subj /CN=127.0.0.1"), "127.0.0.1", "ok"],
  ["with a wildcard", plain("-subj /CN=*.shop.localhost"), "api.shop.localhost", "ok"],
  ["with alternative names", plain("-subj /CN=x -addext subjectAltName=IP:127.0.0.1"), "127.0.0.1", "ok"],
  ["for another name", plain("-subj /CN=other.test"), "localhost", "send-certificate-name"],
  [
    "whose alternative names leave out its common name",
    plain("-subj /CN=localhost -addext subjectAltName=DNS:other.test"),
    "localhost",
    "send-certificate-name",
  ],
  ["for clients", plain("-subj /CN=localhost -addext extendedKeyUsage=clientAuth"), "localhost", "send-certificate"],
  ["that has expired", () => dated(2001, 2002), "localhost", "send-certificate-expired"],
  ["that is not valid yet", () => dated(2201, 2202), "localhost", "send-certificate-early"],
]) {
  test(
    `a trusted self-signed certificate ${what} fares as it does with curl`,
    needs.linuxTools("curl and openssl"),
    async () => {
      await make();
      const endpoint = await mock(() => json({}), {
        tls: { key: box.read("tls.key"), cert: box.read("tls.pem"), ...tls },
      });
      const url = `https://${host}:${endpoint.port}/`;
      assert.equal((await call(url, { TOOLDESK_CA_FILE: "tls.pem" })).code, expected);
      assert.equal(endpoint.requests.length, expected === "ok" ? 1 : 0);
      const curl = await box.exec("curl", ["-sS", "--cacert", "tls.pem", url]);
      assert.equal(curl.code, expected === "ok" ? 0 : 60, curl.output);
    },
  );
}

test("a self-signed certificate is not trusted for sharing a trusted one's name", needs.certificateChains, async () => {
  await plain("-subj /CN=localhost")();
  const endpoint = await mock(() => json({}), { tls: { key: box.read("tls.key"), cert: box.read("tls.pem") } });
  await plain("-subj /CN=localhost")();
  const { code } = await call(`https://localhost:${endpoint.port}/`, { TOOLDESK_CA_FILE: "tls.pem" });
  assert.deepEqual([code, endpoint.requests.length], ["send-certificate", 0]);
});

test("a SOCKS proxy carries calls, and its failures are named as its own", needs.linuxTools("microsocks"), async () => {
  const port = await freePort();
  // Only the proxy knows this name: `getaddrinfo` there reads it from a file of the test's.
  box.write("hosts", "127.0.0.1 shop.invalid\n");
  const env = { LD_PRELOAD: "libnss_wrapper.so", NSS_WRAPPER_HOSTS: box.path("hosts") };
  await box.start("microsocks", ["-i", "127.0.0.1", "-p", String(port), "-u", "me", "-P", "proxy-password"], { env });
  const listens = (resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(Boolean(socket.destroy())));
    socket.on("error", () => resolve(false));
  };
  await until(() => new Promise(listens), "the proxy");
  const through = (address) => ({ ALL_PROXY: `socks5h://${address}`, TOOLDESK_CA_FILE: "tls.pem" });
  const proxy = through(`me:proxy-password@127.0.0.1:${port}`);

  await plain("-subj /CN=shop.invalid")();
  const secure = await mock(() => json({}), { tls: { key: box.read("tls.key"), cert: box.read("tls.pem") } });
  const endpoint = await mock(() => json({}));
  const url = `http://shop.invalid:${endpoint.port}/`;
  assert.equal((await call(url, proxy)).code, "ok");
  assert.equal((await call(`https://shop.invalid:${secure.port}/`, proxy)).code, "ok");

  const closed = await freePort();
  for (const [target, settings, at] of [
    [url, through(`me:wrong-password@127.0.0.1:${port}`), port],
    [url, through(`127.0.0.1:${closed}`), closed],
    [`http://shop.invalid:${closed}/`, proxy, port],
    [url, { HTTP_PROXY: `http://me:proxy-password@127.0.0.1:${closed}` }, closed],
    ["https://shop.invalid/", { HTTPS_PROXY: `http://127.0.0.1:${closed}` }, closed],
  ]) {
    const { code, message } = await call(target, settings);
    assert.equal(code, "send-proxy", message);
    assert.ok(message.startsWith(`Proxy: 127.0.0.1:${at} `) && !message.includes("-password"), message);
  }
  assert.equal((await call(url, { ALL_PROXY: `sock5://127.0.0.1:${port}` })).code, "health-proxy-invalid");
  assert.deepEqual([endpoint.requests.length, secure.requests.length], [1, 1]);
  assert.match((await box.run(["doctor"], { env: proxy })).output, new RegExp(`https go through 127.0.0.1:${port},`));
});
