import { type ReactNode, useState } from "react";
import { asFindings, type PlatformId, useAction } from "../api";
import { Button, Dialog, Field, Select, TextInput } from "../components";
import { t } from "../i18n";
import { useProfiles, useToolset } from "../state";
import { closeDialog } from "./dialogs";

export function Footer({ action, busy }: { action: string; busy: boolean }): ReactNode {
  return (
    <>
      <Button onClick={closeDialog}>{t("ui-cancel")}</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {action}
      </Button>
    </>
  );
}

export function PlatformField({
  value,
  onChange,
}: {
  value: PlatformId;
  onChange: (id: PlatformId) => void;
}): ReactNode {
  const options = useProfiles().map(({ id, label }) => ({ value: id, label }));
  return (
    <Field label={t("toolset-platform")} hint={t(`platform-about-${value}`)}>
      <Select value={value} options={options} onChange={onChange} />
    </Field>
  );
}

export function RenameToolsetDialog(): ReactNode {
  const { id, version, toolset } = useToolset();
  const [name, setName] = useState(toolset.name);
  const rename = useAction("save_toolset", { onSuccess: closeDialog });
  return (
    <Dialog
      title={t("toolset-rename-title")}
      onClose={closeDialog}
      onSubmit={() => rename.run({ id, version, toolset: { ...toolset, name }, secrets: [] })}
      footer={<Footer action={t("toolset-rename-action")} busy={rename.pending} />}
    >
      <Field label={t("toolset-name")} findings={asFindings(rename.error)}>
        <TextInput value={name} onChange={setName} />
      </Field>
    </Dialog>
  );
}
