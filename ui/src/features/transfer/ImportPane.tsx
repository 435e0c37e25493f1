import { FileText, FolderOpen, X } from "lucide-react";
import type { ReactNode } from "react";
import { pickFile, pickFolder } from "../../api";
import { Button, CodeEditor, Field, Hint, IconButton, Row, Stack, toast } from "../../components";
import { t } from "../../i18n";
import { ImportDone } from "./ImportDone";
import { ImportPreview } from "./ImportPreview";
import type { Preview } from "./preview";
import { importPaths, NO_IMPORT, setPasted, useTransfer } from "./store";
import styles from "./transfer.module.css";

export function ImportPane({ preview }: { preview: Preview | null }): ReactNode {
  const { paths, pasted, done } = useTransfer();
  return (
    <>
      <Stack className={styles.column}>
        {done?.reports.map((report) => (
          <ImportDone key={report.toolset} report={report} pruned={done.pruned} />
        ))}
        {paths.length > 0 ? <ChosenFiles paths={paths} /> : <Sources pasted={pasted} />}
      </Stack>
      {preview && <ImportPreview preview={preview} />}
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
          minHeight={pasted ? 20 : undefined}
          maxHeight={80}
          onChange={setPasted}
        />
      </Field>
    </Stack>
  );
}

function ChosenFiles({ paths }: { paths: string[] }): ReactNode {
  return (
    <Row className={styles.files}>
      <FileText aria-hidden className={styles.icon} />
      <code className={`truncate ${styles.grow}`} title={paths.join("\n")}>
        {paths.length === 1 ? paths[0]?.split(/[\\/]/).findLast(Boolean) : t("transfer-files", { count: paths.length })}
      </code>
      <IconButton size="small" icon={X} label={t("transfer-clear")} onClick={() => useTransfer.setState(NO_IMPORT)} />
    </Row>
  );
}
