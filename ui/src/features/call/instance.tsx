import type { ReactNode } from "react";
import type { Tool } from "../../api";
import { Field, Select } from "../../components";
import { t } from "../../i18n";

function instancesOf(tool: Tool): Tool["instances"] {
  return tool.configurable ? tool.instances : [];
}

export function instanceName(tool: Tool, uid: string): string | undefined {
  return instancesOf(tool).find((instance) => instance.uid === uid)?.id;
}

interface Props {
  tool: Tool;
  /** A `uid`. With none, the engine takes the first instance. */
  value: string | null;
  onChange: (uid: string | null) => void;
  /** Offers "whichever is first" as a choice of its own. */
  firstLabel?: string;
}

/** An instance that has gone stays chosen, for the engine to refuse. There is always another choice beside it. */
export function InstanceField({ tool, value, onChange, firstLabel }: Props): ReactNode {
  const instances = instancesOf(tool);
  if (instances.length === 0 && value === null) return null;
  const isGone = value !== null && instanceName(tool, value) === undefined;
  const unchosen = instances.length === 0 ? t("call-no-instance") : firstLabel;
  const options = [
    ...(unchosen ? [{ value: "", label: unchosen }] : []),
    ...instances.map(({ uid, id }) => ({ value: uid, label: id })),
    ...(isGone ? [{ value, label: t("call-instance-removed") }] : []),
  ];
  return (
    <Field label={t("call-instance")}>
      <Select
        aria-invalid={isGone}
        value={value ?? options[0]?.value ?? ""}
        options={options}
        onChange={(uid) => onChange(uid || null)}
      />
    </Field>
  );
}
