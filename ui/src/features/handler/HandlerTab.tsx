import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, type Handler, pickSavePath, type Runtime, useCommand } from "../../api";
import { Button, CodeEditor, CopyButton, Findings, Loaded, Row, Section, Segmented, toast } from "../../components";
import { t } from "../../i18n";
import { useDraft } from "../../state";
import { Obstacle } from "../checkup/Obstacle";

const RUNTIMES = [
  { value: "node", label: "Node" },
  { value: "python", label: "Python" },
] as const;

async function save({ file_name, code }: Handler): Promise<void> {
  const path = await pickSavePath({ name: file_name });
  if (path === null) return;
  await call("save_handler", { path, code });
  toast(t("handler-saved", { path }));
}

function Code({ handler, runtime }: { handler: Handler; runtime: Runtime }): ReactNode {
  return (
    <>
      <Findings findings={handler.findings} compact />
      <Row spread wrap>
        <code className="muted">{handler.command}</code>
        <Row gap={12}>
          <CopyButton text={handler.code} label={t("handler-copy")} />
          <Button icon={Download} onClick={() => save(handler).catch(toast.error)}>
            {t("handler-save")}
          </Button>
        </Row>
      </Row>
      <CodeEditor
        lineNumbers
        label={handler.file_name}
        language={runtime === "node" ? "javascript" : "python"}
        maxHeight={560}
        value={handler.code}
      />
    </>
  );
}

export default function HandlerTab(): ReactNode {
  const { toolset, tool } = useDraft();
  const [runtime, setRuntime] = useState<Runtime>("node");
  const generated = useCommand("handler_code", { toolset, draft: tool, runtime }, { keepPrevious: true });
  const choice = (
    <Segmented aria-label={t("handler-language")} value={runtime} options={RUNTIMES} onChange={setRuntime} />
  );
  return (
    <Section title={t("handler-heading")} description={t("handler-about")} actions={choice}>
      {generated.error ? (
        <Obstacle error={generated.error} />
      ) : (
        <Loaded query={generated}>{(handler) => <Code handler={handler} runtime={runtime} />}</Loaded>
      )}
    </Section>
  );
}
