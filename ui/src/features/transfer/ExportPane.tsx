import { Save } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import {
  call,
  type ExportPreview,
  errorText,
  type Format,
  isProblem,
  type Problem,
  pickFolder,
  pickSavePath,
  type Severity,
  useAction,
  useCommand,
} from "../../api";
import {
  Button,
  Callout,
  CodeEditor,
  CopyButton,
  Field,
  Findings,
  Hint,
  Loaded,
  Row,
  Section,
  Segmented,
  Select,
  Stack,
  toast,
} from "../../components";
import { UnsavedEdits } from "../../forms/UnsavedEdits";
import { language, t } from "../../i18n";
import { openSetting, openTool, useToolset } from "../../state";
import { ConsoleSheetPager } from "./ConsoleSheetPager";
import styles from "./transfer.module.css";

type Syntax = "json" | "yaml";

const SYNTAXES = [
  { value: "json", label: "JSON" },
  { value: "yaml", label: "YAML" },
] as const;
const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];

const useChoice = create<{ format: Format; syntax: Syntax }>(() => ({ format: "tooldesk", syntax: "json" }));

export function ExportPane(): ReactNode {
  const { id } = useToolset();
  const { format, syntax } = useChoice();
  const choices = useCommand("export_choices", {}, { pure: true }).data ?? [];
  const offersYaml = choices.some((choice) => choice.format === format && choice.offers_yaml);
  const request = { toolset: id, format, yaml: offersYaml && syntax === "yaml" };
  const preview = useCommand("preview_export", request);
  const saving = useAction("save_export", { onError: toast.error });

  async function save({ file_name: name }: ExportPreview): Promise<void> {
    const title = t("transfer-command-export");
    const path = await (name === null ? pickFolder({ title }) : pickSavePath({ title, name }));
    if (path && (await saving.run({ ...request, language: language(), path })) !== undefined) {
      toast(t("transfer-saved", { path }));
    }
  }

  const ready = preview.error ? undefined : preview.data;
  const stop = isProblem(preview.error) && preview.error.message.code.startsWith("formats-secret-in") && preview.error;
  return (
    <>
      <Stack gap={8}>
        <Row align="end" wrap gap={12}>
          <Field label={t("transfer-format")} className={styles.format}>
            <Select
              value={format}
              options={choices.map(({ format: value }) => ({ value, label: t(`transfer-format-${value}`) }))}
              onChange={(chosen) => useChoice.setState({ format: chosen })}
            />
          </Field>
          {offersYaml && (
            <Segmented
              aria-label={t("transfer-syntax")}
              value={syntax}
              options={SYNTAXES}
              onChange={(chosen) => useChoice.setState({ syntax: chosen })}
            />
          )}
          <span className={styles.grow} />
          <CopyButton
            variant="default"
            disabled={!ready}
            label={t("transfer-copy-all")}
            text={() => call("export_text", { ...request, language: language() })}
          />
          <Button
            variant="primary"
            icon={Save}
            disabled={!ready}
            busy={saving.pending}
            onClick={() => ready && save(ready).catch(toast.error)}
          >
            {t(ready?.file_name === null ? "transfer-save-folder" : "transfer-save")}
          </Button>
        </Row>
        <Hint>{t(`transfer-about-${format}`)}</Hint>
      </Stack>
      <UnsavedEdits />
      {stop ? (
        <Stopped problem={stop} toolset={id} />
      ) : (
        <Loaded query={preview}>
          {(shown) => (
            <>
              <Report preview={shown} toolset={id} />
              {shown.sheets ? (
                <ConsoleSheetPager key={format} sheets={shown.sheets} />
              ) : (
                <Section title={t("transfer-output")} description={shown.is_cut && t("transfer-output-cut")}>
                  <CodeEditor
                    label={t("transfer-output")}
                    language={request.yaml || shown.file_name === null ? "plain" : "json"}
                    value={shown.text}
                  />
                </Section>
              )}
            </>
          )}
        </Loaded>
      )}
    </>
  );
}

async function openNamed(toolset: number, name: string, tab: string): Promise<void> {
  const { rows } = await call("tools", { toolset, search: name, offset: 0, limit: 10_000 });
  openTool(rows.find((row) => row.name === name)?.id ?? null, tab);
}

/** A secret stops the export, and the button leads to where it is. */
function Stopped({ problem, toolset }: { problem: Problem; toolset: number }): ReactNode {
  const { tool } = problem.message.args;
  const tab = problem.field?.startsWith("cases") ? "cases" : "definition";
  const mend = (): void =>
    void (tool ? openNamed(toolset, tool, tab).catch(toast.error) : openSetting(problem.field ?? "name"));
  const action = (
    <Button size="small" onClick={mend}>
      {t(tool ? "transfer-mend" : "transfer-settings")}
    </Button>
  );
  return (
    <Callout tone="danger" actions={action}>
      {errorText(problem)}
    </Callout>
  );
}

function Report({ preview: { tools, findings }, toolset }: { preview: ExportPreview; toolset: number }): ReactNode {
  const refused = new Set(findings.filter(({ severity }) => severity === "error").map(({ tool }) => tool)).size;
  const tone = refused > 0 ? "danger" : findings.some(({ severity }) => severity === "warning") ? "warning" : "success";
  const sorted = SEVERITIES.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));

  return (
    <Stack gap={8}>
      <Callout tone={tone} title={t("transfer-export-count", { count: tools })}>
        {refused > 0
          ? t("transfer-export-refused", { count: refused })
          : t(findings.length > 0 ? "transfer-export-changed" : "transfer-export-whole")}
      </Callout>
      {findings.length > 0 && (
        <section className={styles.report} aria-label={t("transfer-report")}>
          <Findings
            findings={sorted}
            showTool
            compact
            action={({ tool, severity }) =>
              tool &&
              severity === "error" && (
                <Button
                  variant="link"
                  className={styles.mend}
                  onClick={() => openNamed(toolset, tool, "definition").catch(toast.error)}
                >
                  {t("transfer-mend")}
                </Button>
              )
            }
          />
        </section>
      )}
    </Stack>
  );
}
