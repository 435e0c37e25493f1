import { type ReactNode, useRef, useState } from "react";
import { asFindings, type Case, findingsIn, isProblem, type ToolId, useAction, useCommand } from "../../api";
import { Button, Checkbox, Dialog, ErrorState, Field, Section, TextInput, toast } from "../../components";
import { t } from "../../i18n";
import { parametersOf } from "../../state/parameters";
import { ArgumentsEditor, editsSettled } from "../arguments";
import { InstanceField } from "../call";
import { VariableScope } from "../variables/scope";
import { ExpectFields } from "./ExpectFields";
import { useSavedElsewhere } from "./savedElsewhere";

interface Props {
  tool: ToolId;
  start: Case;
  /** `start` is saved already, and is to be replaced. */
  existing?: boolean;
  onClose: () => void;
}

export function CaseDialog(props: Props): ReactNode {
  return (
    <VariableScope inCase>
      <CaseForm {...props} />
    </VariableScope>
  );
}

function CaseForm({ tool, start, existing, onClose }: Props): ReactNode {
  const [edited, setEdited] = useState(start);
  const [repeats, setRepeats] = useState(false);
  const latest = useRef(edited);
  const stored = useCommand("tool", { id: tool }).data;
  const toolset = useCommand("toolset", stored ? { id: stored.toolset } : null).data?.toolset;
  const definition = stored?.entry.tool;
  const schema = useCommand(
    "platform_schema",
    definition && toolset ? { toolset, tool: parametersOf(definition) } : null,
    { pure: true },
  );
  const saving = useAction("save_case", {
    onSuccess: () => {
      toast(t("cases-saved"));
      onClose();
    },
  });

  function edit(patch: Partial<Case>): void {
    latest.current = { ...latest.current, ...patch };
    setEdited(latest.current);
    if (saving.error) saving.reset();
  }

  const elsewhere = useSavedElsewhere({ start: existing ? start : null, cases: stored?.entry.cases, latest, edit });

  async function save(): Promise<void> {
    if (repeats) return;
    await editsSettled();
    const replaces = await elsewhere.beforeSave();
    if (replaces !== undefined) await saving.run({ tool, replaces, case: latest.current });
  }

  const findings = asFindings(saving.error);
  const besideItsField = isProblem(saving.error) && /^(name|expect)/.test(saving.error.field ?? "");
  return (
    <Dialog
      title={t(existing ? "cases-edit-title" : "cases-new")}
      size="wide"
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" disabled={repeats} busy={saving.pending}>
            {t("ui-save")}
          </Button>
        </>
      }
    >
      {elsewhere.notice}
      {!besideItsField && <ErrorState error={saving.error} />}
      <Field label={t("cases-name")} findings={findingsIn(findings, "name")}>
        <TextInput value={edited.name} placeholder={t("cases-name-example")} onChange={(name) => edit({ name })} />
      </Field>
      {definition && (
        <InstanceField
          tool={definition}
          value={edited.instance}
          firstLabel={t("cases-first-instance")}
          onChange={(instance) => edit({ instance })}
        />
      )}
      <Section title={t("cases-arguments")}>
        {!schema.isPending && (
          <ArgumentsEditor
            asGiven
            schema={schema.data ?? "{}"}
            value={edited.arguments}
            onChange={(text) => edit({ arguments: text })}
          />
        )}
        <Checkbox label={t("cases-validate")} checked={edited.validate} onChange={(validate) => edit({ validate })} />
      </Section>
      <ExpectFields
        expect={edited.expect}
        findings={findings}
        onChange={(expect) => edit({ expect })}
        onRepeat={setRepeats}
      />
    </Dialog>
  );
}
