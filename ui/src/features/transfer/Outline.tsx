import { Fragment, type ReactNode } from "react";
import type { ImportRow, RedactedText } from "../../api";
import { Badge, Card } from "../../components";
import { t } from "../../i18n";
import styles from "./preview.module.css";

/** The request that a tool will send, or where its platform writes that, the arguments that it takes. */
export function Outline({ row: { outline, arguments: names } }: { row: ImportRow }): ReactNode {
  if (!outline) {
    return (
      <Card title={t("transfer-arguments")}>
        {names.length > 0 ? (
          <code>{names.join(", ")}</code>
        ) : (
          <span className="muted">{t("transfer-no-arguments")}</span>
        )}
      </Card>
    );
  }
  const { method, url, headers, body } = outline;
  return (
    <Card title={t("transfer-will-send")}>
      <code className={styles.outline} data-outline>
        <div>
          <b>{method}</b> <Pieces text={url} />
        </div>
        {headers.map(({ name, value }, index) => (
          <div key={index}>
            <b>{name}</b>: <Pieces text={value} />
          </div>
        ))}
        {body.length > 0 && (
          <div className={styles.body}>
            <Pieces text={body} />
          </div>
        )}
      </code>
    </Card>
  );
}

function Pieces({ text }: { text: RedactedText }): ReactNode {
  return text.map((piece, index) => (
    <Fragment key={index}>
      {piece.type === "secret" && <Badge tone="success">{t("transfer-secret")}</Badge>}
      {piece.type === "text" &&
        piece.text
          .split(/(\{+[^\s{}"]+\}+)/)
          .map((part, place) => (place % 2 ? <mark key={place}>{part}</mark> : part))}
    </Fragment>
  ));
}

export function Authentication({ row: { auth, secret } }: { row: ImportRow }): ReactNode {
  if (secret === null) return null;
  return (
    <Card title={t("form-auth")}>
      <div>
        {t(`toolset-auth-${auth.type}`)}
        {auth.type === "oauth2" && auth.token_url !== "" && (
          <div className="muted small">{t("transfer-token-from", { url: auth.token_url })}</div>
        )}
      </div>
      <div className="muted small">{t(`transfer-secret-${secret}`)}</div>
    </Card>
  );
}
