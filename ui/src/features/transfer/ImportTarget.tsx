import type { ReactNode } from "react";
import type { Finding, ImportReport } from "../../api";
import { Columns, Field, Segmented, Select, TextInput } from "../../components";
import { LANGUAGE_NAMES, LANGUAGES, t } from "../../i18n";
import { useProfiles, useToolsets } from "../../state";
import { useTransfer } from "./store";

const NEW = "new";

const NAME_TAKEN: Finding = {
  severity: "error",
  message: { code: "transfer-name-taken", args: {} },
  field: null,
  pointer: null,
  tool: null,
  target: null,
};

/** Where the tools go, and how their texts are read. `current` says that the report matches the choices. */
export function ImportTarget({ report, current }: { report: ImportReport; current: boolean }): ReactNode {
  const { into, creating, platform, language } = useTransfer();
  const toolsets = useToolsets();
  const profiles = useProfiles();
  const stored = creating ? undefined : toolsets.find(({ name }) => name === (into ?? report.toolset));

  function chooseToolset(value: string): void {
    const chosen = toolsets.find(({ id }) => String(id) === value);
    const fresh = { platform: null, prune: false };
    useTransfer.setState(
      chosen ? { ...fresh, into: chosen.name, creating: false } : { ...fresh, into: "", creating: true },
    );
  }

  return (
    <Columns min={150}>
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
        <Field
          label={t("transfer-toolset-name")}
          findings={current && creating && into?.trim() && report.toolset_id !== null ? [NAME_TAKEN] : []}
        >
          <TextInput
            value={into ?? report.toolset}
            onChange={(name) => useTransfer.setState({ into: name, creating: true })}
          />
        </Field>
      )}
      {!stored?.tools && (
        <Field label={t("transfer-platform")}>
          <Select
            value={platform ?? report.platform}
            options={profiles.map(({ id, label }) => ({ value: id, label }))}
            onChange={(chosen) => useTransfer.setState({ platform: chosen })}
          />
        </Field>
      )}
      {report.language && (
        <Field label={t("transfer-language")}>
          <Segmented
            value={language ?? report.language}
            options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
            onChange={(chosen) => useTransfer.setState({ language: chosen })}
          />
        </Field>
      )}
    </Columns>
  );
}
