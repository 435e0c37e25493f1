import { Braces } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { asFindings, call, type JsonText, useCommand, useDebounced } from "../../api";
import { Button, CodeEditor, Dialog, Field, LinkButton, toast } from "../../components";
import { t } from "../../i18n";
import { useDraft, useToolset } from "../../state";
import { CheckedJson } from "../arguments/CheckedJson";
import { schemaCompletion } from "./completion";

export default function SchemaEditor(): ReactNode {
  const { tool, edit } = useDraft();
  const { platform } = useToolset().toolset;
  const [inferring, setInferring] = useState(false);
  const locate = useCallback((schema: string) => call("locate_schema_findings", { platform, schema }), [platform]);
  const change = (input_schema: JsonText): void => edit({ input_schema });
  return (
    <>
      <CheckedJson
        label={t("parameters-schema-label")}
        value={tool.input_schema}
        onChange={change}
        locate={locate}
        extensions={schemaCompletion}
        readOnly={tool.synced}
        lineNumbers
        minHeight={160}
        actions={
          <LinkButton icon={Braces} onClick={() => setInferring(true)}>
            {t("parameters-infer")}
          </LinkButton>
        }
      />
      {inferring && <FromExample onSchema={change} onClose={() => setInferring(false)} />}
    </>
  );
}

function FromExample({ onSchema, onClose }: { onSchema: (schema: JsonText) => void; onClose: () => void }): ReactNode {
  const [example, setExample] = useState("");
  const settled = useDebounced(example);
  const preview = useCommand("infer_schema", settled.trim() ? { example: settled } : null, {
    keepPrevious: true,
    pure: true,
  });

  async function use(): Promise<void> {
    onSchema(await call("infer_schema", { example }));
    onClose();
  }

  return (
    <Dialog
      title={t("parameters-infer-title")}
      description={t("parameters-infer-about")}
      onClose={onClose}
      onSubmit={() => use().catch(toast.error)}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" disabled={!example.trim()}>
            {t("parameters-infer-use")}
          </Button>
        </>
      }
    >
      <Field label={t("parameters-infer-example")} findings={asFindings(preview.error)}>
        <CodeEditor
          value={example}
          onChange={setExample}
          placeholder={'{"order_id": "A-1042", "with_items": true}'}
          maxHeight={180}
          onReady={(view) => setTimeout(() => view.focus())}
        />
      </Field>
      {preview.data && example.trim() && (
        <Field label={t("parameters-infer-result")}>
          <CodeEditor value={preview.data} maxHeight={220} />
        </Field>
      )}
    </Dialog>
  );
}
