import { type ReactNode, useRef, useState } from "react";
import { type Answer, call, type Elicitation, type Finding, type Message, useQuestion } from "../../api";
import { Button, Dialog, Hint, MaskedText, toast } from "../../components";
import { optionalText, say, t } from "../../i18n";
import { ArgumentsEditor, editsSettled } from "../arguments";
import styles from "./call.module.css";

interface Props {
  answer: (answer: Answer) => void;
}

function Confirmation({ message, answer }: Props & { message: Message }): ReactNode {
  const refuse = (): void => answer({ action: "cancel" });
  return (
    <Dialog
      title={optionalText(`call-title-${message.code}`) ?? t("call-confirm-title")}
      onClose={refuse}
      onSubmit={() => answer({ action: "accept", content: null })}
      footer={
        <>
          <Button onClick={refuse}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary">
            {t("call-confirm")}
          </Button>
        </>
      }
    >
      <p className={styles.said}>{say(message)}</p>
    </Dialog>
  );
}

function ElicitationForm({
  elicitation: { tool, message, schema },
  answer,
}: Props & { elicitation: Elicitation }): ReactNode {
  const [content, setContent] = useState("{}");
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
    const violations = schema ? await call("locate_violations", { schema, arguments: text }) : [];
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
      {schema && <ArgumentsEditor schema={schema} value={content} onChange={edit} findings={refused} />}
      <Hint>{t("call-elicit-hint")}</Hint>
    </Dialog>
  );
}

/** Whatever a running command needs to ask, whichever screen started it. */
export function Questions(): ReactNode {
  const open = useQuestion();
  if (!open) return null;
  const { id, question, answer } = open;
  return question.type === "confirm" ? (
    <Confirmation key={id} message={question.message} answer={answer} />
  ) : (
    <ElicitationForm key={id} elicitation={question.elicitation} answer={answer} />
  );
}
