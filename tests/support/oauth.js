// An OAuth provider and an API that takes its tokens, as mocks.
import { createHash, randomBytes } from "node:crypto";
import { chmodSync } from "node:fs";
import { json, mock } from "./mock.js";
import { SYSTEM } from "./system.js";

export const CLIENT_SECRET = "canary client+secret/é";
export const PASSWORD = "canary-Password-42";

/**
 * `issued` has every token and code so far, `live` the access tokens that are good, and `grants` each token request's form.
 * Change `lifetime`, `delay`, `refuses` (the browser's visit) or `answer` (in place of the token reply) at any time.
 */
export async function provider({ secret = CLIENT_SECRET, lifetime = 300 } = {}) {
  const [codes, refreshTokens] = [new Map(), new Set()];
  const it = { lifetime, delay: 0, issued: [], live: new Set(), grants: [], visits: [], refreshTokens };
  const issue = (prefix) => it.issued[it.issued.push(`${prefix}-${randomBytes(12).toString("hex")}`) - 1];
  const refuse = (error, status = 400) => json({ error, error_description: "as the mock says" }, status);

  function authorize(query) {
    it.visits.push(query);
    const back = new URL(query.redirect_uri);
    back.searchParams.set("state", query.state);
    if (it.refuses) back.searchParams.set("error", it.refuses);
    else {
      const code = issue("code");
      codes.set(code, query);
      back.searchParams.set("code", code);
    }
    return { status: 302, headers: { location: back.href } };
  }

  function isGranted(form) {
    if (form.grant_type === "refresh_token") return refreshTokens.delete(form.refresh_token);
    if (form.grant_type === "password") return form.username === "ann" && form.password === PASSWORD;
    if (form.grant_type !== "authorization_code") return form.grant_type === "client_credentials";
    const asked = codes.get(form.code);
    codes.delete(form.code);
    const challenge = createHash("sha256").update(form.code_verifier).digest("base64url");
    return asked?.code_challenge === challenge && asked.redirect_uri === form.redirect_uri;
  }

  it.handle = async ({ url, text, headers }) => {
    const { pathname, searchParams } = new URL(url, "http://provider");
    if (pathname === "/authorize") return authorize(Object.fromEntries(searchParams));
    const form = Object.fromEntries(new URLSearchParams(text));
    const basic = headers.authorization && atob(headers.authorization.slice(6)).split(":").map(decodeURIComponent);
    const isClient = (basic?.[1] ?? form.client_secret ?? null) === secret;
    if (pathname === "/introspect") {
      return isClient ? json({ active: it.live.has(form.token), client_id: "shop" }) : refuse("invalid_client", 401);
    }
    it.grants.push(form);
    await new Promise((resolve) => setTimeout(resolve, it.delay));
    if (it.answer) return it.answer;
    if (!isClient) return refuse("invalid_client", 401);
    if (!isGranted(form)) return refuse("invalid_grant");
    const reply = { access_token: issue("at"), token_type: "Bearer", expires_in: it.lifetime, id_token: issue("id") };
    it.live.add(reply.access_token);
    if (form.grant_type !== "client_credentials") {
      reply.refresh_token = issue("rt");
      refreshTokens.add(reply.refresh_token);
    }
    return json(reply);
  };
  /** An API's handler, which echoes the token. */
  it.guard = ({ headers, url }) => {
    const token = headers.authorization?.slice(7) ?? new URL(url, "http://api").searchParams.get("access_token");
    return json({ seen: token }, it.live.has(token) ? 200 : 401);
  };
  const server = await mock(it.handle);
  const auth = { type: "oauth2", token_url: server.url("/token"), client_id: "shop" };
  return Object.assign(it, { server, auth, byCode: { ...auth, authorize_url: server.url("/authorize") } });
}

/** A program for `BROWSER` that follows redirects, as a user who is signed in at the provider would. */
export function browser(box) {
  if (SYSTEM === "windows")
    return box.write("browser.cmd", `@curl -sSL --noproxy * -o "${box.path("page.html")}" %1\r\n`);
  box.write("browser", `#!/bin/sh\nexec curl -sSL --noproxy '*' -o "${box.path("page.html")}" "$1"\n`);
  chmodSync(box.path("browser"), 0o755);
  return box.path("browser");
}
