import { type ReactNode, useState } from "react";
import { type Confusion, type DescribedTool, type ModelFault, useCommand } from "../../api";
import { Callout, Card, CodeEditor, Findings, Hint, LinkButton, MaskedText, Row } from "../../components";
import { say, t } from "../../i18n";
import { useChosenModel } from "../models/picker";
import { editModel } from "../models/place";
import styles from "./pane.module.css";
import { Said } from "./Said";
import { useMend } from "./state";

const SHOWN_CHARS = 400;
/** Longer arguments are indented. */
const ONE_LINE = 44;

/** Never markup. A long one is cut until the user asks for more. */
export function PlainText({ text }: { text: string }): ReactNode {
  const [limit, setLimit] = useState(SHOWN_CHARS);
  const isCut = text.length > limit * 1.2;
  return (
    <div className={styles.text}>
      <MaskedText text={isCut ? `${text.slice(0, limit)}… ` : text} />
      {isCut && (
        <LinkButton size="small" onClick={() => setLimit(limit * 20)}>
          {t("reply-text-more")}
        </LinkButton>
      )}
    </div>
  );
}

export function Arguments({ text }: { text: string }): ReactNode {
  const indented = useCommand("indent_json", text.length > ONE_LINE ? { text } : null, { pure: true }).data;
  return <CodeEditor bare maxHeight={240} label={t("call-arguments")} value={indented ?? text} />;
}

export function Prompt({ text, system }: { text: string; system?: string }): ReactNode {
  return (
    <>
      {system?.trim() && (
        <details className="muted small">
          <summary>{t("try-ui-system")}</summary>
          <PlainText text={system} />
        </details>
      )}
      <div className={styles.prompt}>
        <PlainText text={text} />
      </div>
    </>
  );
}

export function FaultNotice({ fault: { error, refused, text, is_lasting } }: { fault: ModelFault }): ReactNode {
  const mend = useMend();
  const model = useChosenModel()?.model;
  const settings = is_lasting && model && (
    <LinkButton onClick={() => editModel(model)}>{t("models-ui-edit", { label: model.label })}</LinkButton>
  );
  return (
    <>
      {refused.length === 0 && (
        <Callout tone="danger" actions={settings}>
          {say(error.message)}
        </Callout>
      )}
      <Findings
        showTool
        findings={refused.map(({ finding }) => finding)}
        action={(finding) => {
          const { id, name } = refused.find((each) => each.finding === finding)?.tool ?? {};
          const field = finding.field === "description" ? undefined : (finding.field ?? undefined);
          return (
            id &&
            name && (
              <LinkButton onClick={() => mend({ tool: id, field, pointer: finding.pointer, reason: finding.message })}>
                {t("trials-ui-edit-tool-named", { name })}
              </LinkButton>
            )
          );
        }}
      />
      {text && (
        <Card title={t("try-ui-partial")}>
          <PlainText text={text} />
        </Card>
      )}
    </>
  );
}

function Description({ tool: { id, name, description }, of }: { tool: DescribedTool; of: Confusion }): ReactNode {
  const mend = useMend();
  if (id === null) return null;
  return (
    <Card data-described={name} style={{ gap: 2 }}>
      <Row spread>
        <span className={styles.tool}>
          <code>{name}</code>
        </span>
        <LinkButton
          aria-label={t("trials-ui-edit-tool-named", { name })}
          style={{ flex: "none" }}
          onClick={() => mend({ tool: id, reason: of.message })}
        >
          {t("trials-ui-edit-tool")}
        </LinkButton>
      </Row>
      {description ? <PlainText text={description} /> : <Hint>{t("model-view-no-description")}</Hint>}
    </Card>
  );
}

/** What was taken for what in one trial, then each of those tools' descriptions once. */
export function Confused({ confusions }: { confusions: readonly Confusion[] }): ReactNode {
  const sides = [
    ...confusions.map((of) => ({ of, tool: of.chosen })),
    ...confusions.slice(0, 1).map((of) => ({ of, tool: of.expected })),
  ];
  const once = new Map(sides.map((side) => [side.tool?.name, side]));
  return (
    <>
      {confusions.length > 0 && (
        <Callout tone="warning">
          {confusions.map(({ message }, index) => (
            <p key={index}>
              <Said message={message} />
            </p>
          ))}
        </Callout>
      )}
      {[...once.values()].map(({ of, tool }) => tool && <Description key={tool.name} tool={tool} of={of} />)}
    </>
  );
}
