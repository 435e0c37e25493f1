import type { ReactNode } from "react";
import type { Finding } from "../../api";
import { Button, Callout, Columns, Field, Select, TextInput } from "../../components";
import { LANGUAGE_NAMES, LANGUAGES, say, t } from "../../i18n";
import { useProfiles, useToolsets } from "../../state";
import type { Preview } from "./preview";
import { chooseStored, useTransfer } from "./store";

const NEW = "new";

const NAME_TAKEN: Finding = {
  severity: "error",
  message: { code: "transfer-name-taken", args: {} },
  field: null,
  pointer: null,
  tool: null,
  target: null,
};

/** Where the tools go, and how their texts are read. Several toolsets each go where their file says. */
export function ImportTarget({ preview }: { preview: Preview }): ReactNode {
  const { reports, avoided } = preview;
  const language = useTransfer((transfer) => transfer.language);
  const assumed = reports.find((report) => report.language)?.language;
  const toStored = avoided && (
    <Button size="small" onClick={() => chooseStored(avoided.toolset)}>
      {t("transfer-doubt-use-stored", { toolset: avoided.toolset })}
    </Button>
  );
  return (
    <>
      {(reports.length <= 1 || assumed) && (
        <Columns min={140}>
          {reports.length <= 1 && <ToolsetFields preview={preview} />}
          {assumed && (
            <Field label={t("transfer-language")}>
              <Select
                value={language ?? assumed}
                options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
                onChange={(chosen) => useTransfer.setState({ language: chosen })}
              />
            </Field>
          )}
        </Columns>
      )}
      {avoided?.doubt && (
        <Callout tone="warning" title={t("transfer-doubt-new")} actions={toStored}>
          {say(avoided.doubt)}
        </Callout>
      )}
      {reports.map(
        ({ toolset, doubt }) =>
          doubt && (
            <Callout key={toolset} tone="warning">
              {say(doubt)}
            </Callout>
          ),
      )}
    </>
  );
}

function ToolsetFields({ preview: { reports, request, current } }: { preview: Preview }): ReactNode {
  const { into, creating, platform } = useTransfer();
  const toolsets = useToolsets();
  const profiles = useProfiles();
  const [report] = reports;
  const name = into ?? report?.toolset ?? request.options.into ?? "";
  const stored = creating ? undefined : toolsets.find((toolset) => toolset.name === name);
  const isTaken = current && creating && toolsets.some((toolset) => toolset.name === name.trim());

  function chooseToolset(value: string): void {
    const chosen = toolsets.find(({ id }) => String(id) === value);
    if (chosen) chooseStored(chosen.name);
    else useTransfer.setState({ into: "", creating: true, platform: null, prune: false, theirs: false });
  }

  return (
    <>
      {toolsets.length > 0 && (
        <Field label={t("transfer-into")}>
          <Select
            value={stored ? String(stored.id) : NEW}
            options={[
              { value: NEW, label: t("transfer-new-toolset") },
              ...toolsets.map(({ id, name }) => ({ value: String(id), label: name })),
            ]}
            onChange={chooseToolset}
          />
        </Field>
      )}
      {!stored && (
        <Field label={t("transfer-toolset-name")} findings={isTaken ? [NAME_TAKEN] : []}>
          <TextInput value={name} onChange={(typed) => useTransfer.setState({ into: typed, creating: true })} />
        </Field>
      )}
      {report && !stored?.tools && (
        <Field label={t("transfer-platform")}>
          <Select
            value={platform ?? report.platform}
            options={profiles.map(({ id, label }) => ({ value: id, label }))}
            onChange={(chosen) => useTransfer.setState({ platform: chosen })}
          />
        </Field>
      )}
    </>
  );
}
