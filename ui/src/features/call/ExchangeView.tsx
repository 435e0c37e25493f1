import { type ReactNode, useState } from "react";
import { call, type Exchange, type Header, type HeldText, type RedactedText, type ShownReply } from "../../api";
import {
  Badge,
  Callout,
  Card,
  CopyButton,
  Facts,
  HIDDEN_SECRET,
  Hint,
  MaskedText,
  SettingLink,
  Stack,
  Tabs,
} from "../../components";
import { formatBytes, say, t } from "../../i18n";
import { ReplyCard } from "../reply/ReplyCard";
import { TextCard } from "../reply/TextCard";
import styles from "./call.module.css";
import { ImageCard } from "./ImageCard";
import { isForProgram } from "./status";

const EXCHANGE_TABS = ["request", "response", "signature"] as const;
export type ExchangeTab = (typeof EXCHANGE_TABS)[number];

export function exchangeTabs(exchange: Exchange): ExchangeTab[] {
  return EXCHANGE_TABS.filter((id) => id !== "signature" || exchange.signature);
}

interface Props {
  exchange: Exchange;
  /** Whose secret signed it, in words. */
  secretName?: string | null;
  /** The reply's whole body, where the exchange has only its start. */
  held?: HeldText;
}

export function shownText(redacted: RedactedText): string {
  const shown = (piece: RedactedText[number]): string => {
    if (piece.type === "file") return t("call-file-piece", { size: formatBytes(piece.size) });
    return piece.type === "text" ? piece.text : HIDDEN_SECRET;
  };
  return redacted.map(shown).join("");
}

function Head({ firstLine, headers }: { firstLine: string; headers: readonly Header[] }): ReactNode {
  return (
    <pre className={styles.head}>
      <strong>
        <MaskedText text={firstLine} />
      </strong>
      {headers.map(({ name, value }, index) => (
        <div key={index}>
          <span className={styles.headerName}>{name}:</span> <MaskedText text={value} />
        </div>
      ))}
    </pre>
  );
}

export function RequestHead({ request }: Pick<Exchange, "request">): ReactNode {
  const headers = request.headers.map(({ name, value }) => ({ name, value: shownText(value) }));
  return <Head firstLine={`${request.method} ${shownText(request.url)}`} headers={headers} />;
}

function RequestPane({ exchange: { request, signature } }: Props): ReactNode {
  if (isForProgram({ request })) {
    return (
      <>
        <Card title={t("session-program")}>
          <Head firstLine={shownText(request.url)} headers={[]} />
        </Card>
        <TextCard exact title={t("session-message")} text={shownText(request.body)} />
      </>
    );
  }
  const redacted = [request.url, request.body, ...request.headers.map(({ value }) => value)];
  const hasSecrets = redacted.flat().some((piece) => piece.type === "secret");
  const curl = <CopyButton size="small" label={t("call-copy-curl")} text={() => call("curl", { request })} />;
  return (
    <>
      <Card title={t("call-request-head")} actions={curl}>
        <RequestHead request={request} />
      </Card>
      {request.body.length > 0 && <TextCard exact title={t("call-request-body")} text={shownText(request.body)} />}
      {hasSecrets && <Hint>{t("call-curl-secrets")}</Hint>}
      {request.body.some((piece) => piece.type === "file") && <Hint>{t("call-curl-files")}</Hint>}
      {signature && <Hint>{t("call-curl-stale")}</Hint>}
    </>
  );
}

function ResponseBody({ reply: { body, media, size, cut }, held }: { reply: ShownReply; held?: HeldText }): ReactNode {
  const title = t("call-response-body", { size: formatBytes(size) });
  if (!media) return <ReplyCard title={title} text={body} held={held} />;
  if (media.base64 !== null)
    return <ImageCard title={title} mimeType={media.mime_type} base64={media.base64} held={held} />;
  return (
    <Card title={`${title} · ${media.mime_type}`}>
      <span className="muted">{t(cut ? "call-image-not-kept" : "call-response-binary")}</span>
    </Card>
  );
}

function ResponsePane({ exchange: { request, outcome }, held }: Props): ReactNode {
  if (outcome.type === "failed") return <Callout tone="danger">{say(outcome.failure.message)}</Callout>;
  if (outcome.type !== "replied") return <Callout>{t(`call-no-response-${outcome.type}`)}</Callout>;
  const { status, reason, headers, cut, body, size } = outcome.reply;
  const cutNote = cut && <Callout tone="warning">{t("call-response-cut")}</Callout>;
  if (isForProgram({ request })) {
    if (size === 0) return <Callout>{t("session-no-answer-due")}</Callout>;
    return (
      <>
        {cutNote}
        <ReplyCard title={t("session-answer", { size: formatBytes(size) })} text={body} held={held} />
      </>
    );
  }
  return (
    <>
      <Card title={t("call-response-head")}>
        <Head firstLine={`${status} ${reason}`} headers={headers} />
      </Card>
      {cutNote}
      <ResponseBody reply={outcome.reply} held={held} />
    </>
  );
}

const ASSUMED = { code: "call-signature-assumed", args: {} };

function SignaturePane({ exchange: { request, signature }, secretName }: Props): ReactNode {
  if (!signature) return null;
  const { recipe } = signature;
  const url = shownText(request.url);
  const values: [string, string][] = [
    ["{method}", request.method],
    ["{url}", url],
    ["{path}", url.replace(/^\w+:\/\/[^/]*/, "")],
    ["{timestamp}", signature.timestamp],
    ["{id}", signature.id],
    ["{body}", t("call-signed-body", { count: signature.body_bytes })],
  ];
  const key = [secretName, t(`call-key-${recipe.key}`)].filter(Boolean).join(", ");
  return (
    <>
      {recipe.assumed && (
        <Callout tone="warning">
          {say(ASSUMED)} <SettingLink about={{ message: ASSUMED }} />
        </Callout>
      )}
      <Card
        title={t("call-signature-made")}
        actions={recipe.assumed && <Badge tone="warning">{t("call-assumed")}</Badge>}
      >
        <Facts
          items={[
            [t("call-signed-text"), <code key="signed">{recipe.signed}</code>],
            ...values
              .filter(([name]) => recipe.signed.includes(name))
              .map(
                ([name, value]) => [<code key={name}>{name}</code>, <MaskedText key={name} text={value} />] as const,
              ),
            [t("call-algorithm"), recipe.algorithm.toUpperCase()],
            [t("call-key"), key],
            [t("call-encoding"), t(`call-encoding-${recipe.encoding}`)],
          ]}
        />
      </Card>
      <Card title={t("call-signature-sent")} actions={<CopyButton size="small" text={signature.signature} />}>
        <Head firstLine={signature.signature} headers={recipe.headers} />
      </Card>
    </>
  );
}

export const EXCHANGE_PANES: Record<ExchangeTab, (props: Props) => ReactNode> = {
  request: RequestPane,
  response: ResponsePane,
  signature: SignaturePane,
};

/** One request and what came of it. */
export function ExchangeView(props: Props): ReactNode {
  const [tab, setTab] = useState<ExchangeTab>("request");
  const Pane = EXCHANGE_PANES[tab];
  const tabs = exchangeTabs(props.exchange).map((id) => ({ id, label: t(`call-tab-${id}`) }));
  return (
    <Tabs label={t("call-tabs")} tabs={tabs} value={tab} onChange={setTab}>
      <Stack className={styles.pane}>
        <Pane {...props} />
      </Stack>
    </Tabs>
  );
}
