import { type ReactNode, useRef, useState } from "react";
import { type Answer, type Approval, call, type Elicitation, type Finding, useCommand, useQuestion } from "../../api";
import { Button, Dialog, Hint, MaskedText, Stack, toast } from "../../components";
import { optionalText, say, t } from "../../i18n";
import { ArgumentsEditor, editsSettled } from "../arguments";
import { ConsentDialog } from "../programs/ConsentDialog";
import { TextCard } from "../reply/TextCard";
import styles from "./call.module.css";

interface Props {
  answer: (answer: Answer) => void;
}

function Confirmation({
  title,
  action,
  answer,
  children,
}: Props & { title: string; action?: string; children: ReactNode }): ReactNode {
  const refuse = (): void => answer({ action: "cancel" });
  return (
    <Dialog
      title={title}
      onClose={refuse}
      onSubmit={() => answer({ action: "accept", content: null })}
      footer={
        <>
          <Button onClick={refuse}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary">
            {action ?? t("call-confirm")}
          </Button>
        </>
      }
    >
      {children}
    </Dialog>
  );
}

function PlannedCalls({ approval: { tools, calls } }: { approval: Approval }): ReactNode {
  return (
    <>
      <p className={styles.said}>{say({ code: "confirm-approval", args: { tool: tools } })}</p>
      {calls.map(({ tool, method, url, headers, arguments: given, body }, index) => (
        <Stack key={index} gap={8}>
          <code className={styles.said}>
            <strong>{method}</strong> <MaskedText text={url} />
          </code>
          {headers.length > 0 && (
            <code className={styles.said}>
              <MaskedText text={headers.join("\n")} />
            </code>
          )}
          <TextCard exact title={calls.length > 1 ? tool : t("call-arguments")} text={given} />
          {body !== null && <TextCard exact title={t("call-approval-body")} text={body} />}
        </Stack>
      ))}
    </>
  );
}

/** Opens once the form's defaults are known, so that nothing typed is replaced by them. */
function ToolQuestion(props: Props & { elicitation: Elicitation }): ReactNode {
  const { schema } = props.elicitation;
  const defaults = useCommand("form_defaults", schema === null ? null : { schema }, { pure: true });
  if (schema !== null && defaults.isPending) return null;
  return <ElicitationForm {...props} start={(defaults.data?.action === "accept" && defaults.data.content) || "{}"} />;
}

function ElicitationForm({
  elicitation: { tool, message, schema },
  start,
  answer,
}: Props & { elicitation: Elicitation; start: string }): ReactNode {
  const [content, setContent] = useState(start);
  const latest = useRef(content);
  const [refused, setRefused] = useState<Finding[]>([]);
  const cancel = (): void => answer({ action: "cancel" });

  function edit(text: string): void {
    latest.current = text;
    setContent(text);
    setRefused([]);
  }

  async function accept(): Promise<void> {
    await editsSettled();
    const text = latest.current;
    const violations = schema ? await call("locate_violations", { schema, arguments: text, in_case: false }) : [];
    setRefused(violations.map(({ finding }) => finding));
    if (violations.length === 0) answer({ action: "accept", content: schema && text });
  }

  return (
    <Dialog
      title={t("call-elicit-title", { tool })}
      onClose={cancel}
      onSubmit={() => accept().catch(toast.error)}
      footer={
        <>
          <Button onClick={cancel}>{t("ui-cancel")}</Button>
          <Button onClick={() => answer({ action: "decline" })}>{t("call-decline")}</Button>
          <Button type="submit" variant="primary">
            {t("call-accept")}
          </Button>
        </>
      }
    >
      <p className={styles.said}>
        <MaskedText text={message} />
      </p>
      {schema && <ArgumentsEditor asGiven schema={schema} value={content} onChange={edit} findings={refused} />}
      <Hint>{t("call-elicit-hint")}</Hint>
    </Dialog>
  );
}

/** Whatever a running command needs to ask, whichever screen started it. */
export default function Questions(): ReactNode {
  const open = useQuestion();
  if (!open) return null;
  const { id, question, answer } = open;
  switch (question.type) {
    case "confirm": {
      const title = optionalText(`call-title-${question.message.code}`) ?? t("call-confirm-title");
      return (
        <Confirmation
          key={id}
          title={title}
          action={optionalText(`call-action-${question.message.code}`)}
          answer={answer}
        >
          <p className={styles.said}>{say(question.message)}</p>
        </Confirmation>
      );
    }
    case "approve":
      return (
        <Confirmation key={id} title={t("call-approval-title")} answer={answer}>
          <PlannedCalls approval={question.approval} />
        </Confirmation>
      );
    case "start":
      return <ConsentDialog key={id} program={question.program} answer={answer} />;
    case "elicit":
      return <ToolQuestion key={id} elicitation={question.elicitation} answer={answer} />;
  }
}
