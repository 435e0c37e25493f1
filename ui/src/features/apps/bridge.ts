import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import { call, errorText, openUrl, type Run, refresh, type ToolsetId } from "../../api";
import { confirm, toast } from "../../components";
import { language, t } from "../../i18n";

interface Hosting {
  app: Window;
  toolset: ToolsetId;
  run: Run;
  signal: AbortSignal;
  onHeight: (height: number) => void;
}

/** AgentBlit's reference app names itself `clientInfo`, where the protocol has `appInfo`. */
function acceptClientInfo({ source, data }: MessageEvent, app: Window): void {
  if (source !== app || data?.method !== "ui/initialize" || !data.params) return;
  data.params.appInfo ??= data.params.clientInfo;
  data.params.appCapabilities ??= data.params.capabilities ?? {};
}

/** The host's side of MCP Apps. The protocol passes objects, so here alone users' JSON is parsed in JavaScript. */
export async function connectApp({ app, toolset, run, signal, onHeight }: Hosting): Promise<void> {
  const theme = document.documentElement.dataset.theme === "dark" ? "dark" : "light";
  const bridge = new AppBridge(
    null,
    { name: "Tooldesk", version: "1" },
    { serverTools: {}, openLinks: {} },
    { hostContext: { theme, locale: language(), platform: "desktop", displayMode: "inline" } },
  );

  bridge.oncalltool = async ({ name, arguments: given }) => {
    const args = { toolset, destination: run.destination, name, arguments: JSON.stringify(given ?? {}) };
    try {
      return JSON.parse(await call("call_from_app", args, { signal }).finally(refresh));
    } catch (error) {
      throw new Error(errorText(error));
    }
  };
  bridge.onopenlink = async ({ url }) => {
    const agreed =
      /^https?:\/\//.test(url) && (await confirm({ title: t("apps-link"), body: url, action: t("apps-link-open") }));
    if (agreed) await openUrl(url);
    return { isError: !agreed };
  };
  bridge.addEventListener("sizechange", ({ height }) => height !== undefined && onHeight(height));

  async function showCall(): Promise<void> {
    const [first] = run.calls;
    if (!first?.result) return;
    await bridge.sendToolInput({ arguments: JSON.parse(first.arguments) });
    await bridge.sendToolResult(JSON.parse(await call("app_result", { result: first.result })));
  }
  bridge.addEventListener("initialized", () => void showCall().catch(toast.error));

  // Added before the transport's own listener, so it runs first.
  window.addEventListener("message", (event) => acceptClientInfo(event, app), { signal });
  signal.addEventListener("abort", () => void bridge.close());
  await bridge.connect(new PostMessageTransport(app, app));
}
