import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { buffer } from "node:stream/consumers";
import { until } from "./wait.js";

/** A reply with a JSON body, for a mock's handler to return. */
export function json(value, status = 200) {
  return { status, headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
}

/** For a handler that never answers. */
export function hang() {
  return new Promise(() => {});
}

function record(incoming, body, index) {
  const { pathname, searchParams } = new URL(incoming.url, "http://mock");
  return {
    index,
    method: incoming.method,
    url: incoming.url,
    path: pathname,
    query: searchParams,
    headers: incoming.headers,
    rawHeaders: incoming.rawHeaders,
    body,
    text: body.toString("utf8"),
    get json() {
      return JSON.parse(this.text);
    },
  };
}

/**
 * A server on loopback that records each request. The handler returns `{ status, headers, body }`, or returns nothing
 * and writes to Node's response, its second argument. A request that fails `verify` gets a 401 instead.
 */
export async function mock(handler = () => json({}), { host = "127.0.0.1", port = 0, tls, verify } = {}) {
  const server = tls ? createSecureServer(tls) : createServer();
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(port, host).unref(), "listening");
  const bound = server.address().port;
  const origin = `${tls ? "https" : "http"}://${host.includes(":") ? `[${host}]` : host}:${bound}`;
  const requests = [];
  const self = {
    handler,
    requests,
    origin,
    port: bound,
    url: (path = "/tool") => origin + path,
    get last() {
      return requests.at(-1);
    },
    /** Waits for the request with that number, counted from 1. */
    request: (number = requests.length + 1) => until(() => requests[number - 1], `request ${number} at the mock`),
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  server.on("request", async (incoming, response) => {
    const body = await buffer(incoming).catch(() => null);
    if (!body) return;
    const request = record(incoming, body, requests.length);
    request.verified = verify?.(request);
    requests.push(request);
    const refused = request.verified === false && json({ error: "bad signature" }, 401);
    const reply = refused || (await self.handler(request, response));
    if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  return self;
}

/** A loopback port on which nothing listens. */
export async function freePort() {
  const server = await mock();
  await server.close();
  return server.port;
}
