import { FileText, FolderOpen, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { type ImportInput, pickFile, pickFolder, useDebounced } from "../../api";
import { Button, Card, CodeEditor, Field, Hint, IconButton, Row, Stack, toast } from "../../components";
import { t } from "../../i18n";
import { ImportDone } from "./ImportDone";
import { ImportPreview } from "./ImportPreview";
import { importPaths, NO_IMPORT, useTransfer } from "./store";
import styles from "./transfer.module.css";

const PASTE_DELAY_MS = 250;

export function ImportPane(): ReactNode {
  const paths = useTransfer((transfer) => transfer.paths);
  const pasted = useTransfer((transfer) => transfer.pasted);
  const done = useTransfer((transfer) => transfer.done);
  const text = useDebounced(pasted, PASTE_DELAY_MS);
  const hasText = pasted.trim() !== "" && text.trim() !== "";
  const input = useMemo((): ImportInput | null => {
    if (paths.length > 0) return { type: "paths", paths };
    return hasText ? { type: "text", text } : null;
  }, [paths, hasText, text]);

  return (
    <>
      {done && <ImportDone {...done} />}
      {paths.length > 0 ? <ChosenFiles paths={paths} /> : <Sources pasted={pasted} />}
      {input && <ImportPreview input={input} settling={input.type === "text" && text !== pasted} />}
    </>
  );
}

function choose(pick: typeof pickFile): void {
  pick({ title: t("transfer-command-import") })
    .then((path) => path && importPaths([path]))
    .catch(toast.error);
}

function Sources({ pasted }: { pasted: string }): ReactNode {
  return (
    <Stack gap={16}>
      {pasted.trim() === "" && (
        <div className={styles.dropZone}>
          <strong>{t("transfer-drop")}</strong>
          <Hint>{t("transfer-formats")}</Hint>
          <Row wrap>
            <Button variant="primary" icon={FileText} onClick={() => choose(pickFile)}>
              {t("transfer-choose-file")}
            </Button>
            <Button icon={FolderOpen} onClick={() => choose(pickFolder)}>
              {t("transfer-choose-folder")}
            </Button>
          </Row>
        </div>
      )}
      <Field
        label={t("transfer-paste")}
        aside={
          pasted && (
            <Button variant="link" onClick={() => useTransfer.setState(NO_IMPORT)}>
              {t("transfer-clear")}
            </Button>
          )
        }
      >
        <CodeEditor
          language="plain"
          value={pasted}
          placeholder={t("transfer-paste-example")}
          maxHeight={140}
          onChange={(text) => useTransfer.setState({ pasted: text, done: null })}
        />
      </Field>
    </Stack>
  );
}

function ChosenFiles({ paths }: { paths: string[] }): ReactNode {
  return (
    <Card>
      <Row>
        <FileText aria-hidden className={styles.icon} />
        <code className={`truncate ${styles.grow}`} title={paths.join("\n")}>
          {paths.length === 1 ? paths[0] : t("transfer-files", { count: paths.length })}
        </code>
        <IconButton icon={X} label={t("transfer-clear")} onClick={() => useTransfer.setState(NO_IMPORT)} />
      </Row>
    </Card>
  );
}
