import { Plus, Trash2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, type Instance } from "../api";
import {
  Button,
  Card,
  CodeEditor,
  confirm,
  Field,
  Findings,
  IconButton,
  LinkButton,
  Row,
  Section,
  Switch,
  TextInput,
  toast,
} from "../components";
import { replaced } from "../forms/rows";
import { StoredSecretField } from "../forms/StoredSecretField";
import { t } from "../i18n";
import { useToolForm } from "./form";

export function InstancesSection(): ReactNode {
  const { tool, edit, at } = useToolForm();

  async function add(): Promise<void> {
    const id = await call("generate_id", {});
    edit({ instances: [...tool.instances, { uid: id, id, configuration: "{}", private_keys: [] }] });
  }

  return (
    <Section title={t("form-adding")}>
      <Switch
        label={t("form-configurable")}
        hint={t("form-configurable-hint")}
        checked={tool.configurable}
        onChange={(configurable) => edit({ configurable })}
      />
      <Switch
        label={t("form-allow_multiple")}
        checked={tool.allow_multiple}
        onChange={(allow_multiple) => edit({ allow_multiple })}
      />
      <Findings compact findings={at("allow_multiple").findings} />
      {tool.configurable && (
        <>
          {tool.instances.map((instance, index) => (
            <InstanceCard key={instance.uid} instance={instance} index={index} />
          ))}
          <LinkButton icon={Plus} onClick={() => add().catch(toast.error)}>
            {t("form-instance-add")}
          </LinkButton>
        </>
      )}
    </Section>
  );
}

function InstanceCard({ instance, index }: { instance: Instance; index: number }): ReactNode {
  const form = useToolForm();
  const { tool, edit, at } = form;
  const [newKey, setNewKey] = useState("");
  const set = (patch: Partial<Instance>): void => edit({ instances: replaced(tool.instances, index, patch) });
  const canAddKey = newKey.trim() !== "" && !instance.private_keys.includes(newKey.trim());

  function addKey(): void {
    if (!canAddKey) return;
    set({ private_keys: [...instance.private_keys, newKey.trim()] });
    setNewKey("");
  }

  async function remove(): Promise<void> {
    const question = {
      title: t("form-instance-remove-title"),
      body: t("form-instance-remove-body"),
      action: t("ui-remove"),
    };
    if (await confirm({ ...question, danger: true })) {
      edit({ instances: tool.instances.toSpliced(index, 1) });
    }
  }

  return (
    <Card
      title={`${t("form-instance", { number: index + 1 })} · ${t("form-stays")}`}
      actions={<IconButton size="small" icon={Trash2} label={t("form-instance-remove")} onClick={remove} />}
    >
      <Field label={t("form-instance-id")} note={<code>tool_instance_id</code>} {...at(`instances.${index}.id`)}>
        <TextInput code value={instance.id} onChange={(id) => set({ id })} />
      </Field>
      <Field
        label={t("form-configuration")}
        note={<code>configuration</code>}
        {...at(`instances.${index}.configuration`)}
      >
        <CodeEditor
          minHeight={50}
          value={instance.configuration}
          onChange={(configuration) => set({ configuration })}
        />
      </Field>
      {instance.private_keys.map((key) => (
        <StoredSecretField
          key={key}
          form={form}
          owner={null}
          kind={{ type: "protected", instance: instance.uid, key }}
          label={<code>{key}</code>}
          name="protected"
          note={t("form-protected")}
          aside={
            <IconButton
              size="small"
              icon={X}
              label={t("form-protected-remove", { key })}
              onClick={() => set({ private_keys: instance.private_keys.filter((other) => other !== key) })}
            />
          }
        />
      ))}
      <Field
        label={t("form-protected-key")}
        note={<code>private_data</code>}
        hint={t("form-protected-hint")}
        {...at(`instances.${index}.private_keys`)}
      >
        <Row>
          <TextInput
            code
            placeholder="access_token"
            value={newKey}
            onChange={setNewKey}
            onKeyDown={({ key }) => key === "Enter" && addKey()}
          />
          <Button disabled={!canAddKey} onClick={addKey}>
            {t("form-protected-add")}
          </Button>
        </Row>
      </Field>
    </Card>
  );
}
