import { type ReactNode, useEffect, useRef, useState } from "react";
import {
  asFindings,
  type Case,
  findingsIn,
  isProblem,
  type PickedFor,
  type ToolId,
  useAction,
  useCommand,
} from "../../api";
import { Button, Checkbox, Dialog, ErrorState, Field, Section, Stack, TextInput, toast } from "../../components";
import { t } from "../../i18n";
import { parametersOf } from "../../state/parameters";
import { ArgumentsEditor, editsSettled } from "../arguments";
import { InstanceField } from "../call";
import { VariableScope } from "../variables/scope";
import { CaptureFields } from "./CaptureFields";
import styles from "./cases.module.css";
import { ExpectFields } from "./ExpectFields";
import { useSavedElsewhere } from "./savedElsewhere";

export interface CaseDialogProps {
  tool: ToolId;
  start: Case;
  /** `start` is saved already, and is to be replaced. */
  existing?: boolean;
  /** What the dialog opens with, if that is not `start`. */
  proposed?: Case;
  /** The value that was picked in a reply. */
  added?: { purpose: PickedFor; pointer: string };
  onClose: () => void;
}

const SHOWN_CHARS = 120;

/** Its row may be out of view. */
function describeAdded({ expect, capture }: Case, added: CaseDialogProps["added"]): string | undefined {
  if (!added) return undefined;
  const { purpose, pointer } = added;
  if (purpose === "capture") {
    const name = Object.keys(capture).find((key) => capture[key] === pointer);
    return name && t("cases-adds-capture", { pointer, name: `{{${name}}}` });
  }
  const value = expect.json[pointer];
  const shown = value && value.length > SHOWN_CHARS ? `${value.slice(0, SHOWN_CHARS)}…` : value;
  return shown && t("cases-adds-expectation", { pointer, value: shown });
}

export default function CaseDialog(props: CaseDialogProps): ReactNode {
  const toolset = useCommand("tool", { id: props.tool }).data?.toolset;
  return (
    <VariableScope inCase toolset={toolset}>
      <CaseForm {...props} />
    </VariableScope>
  );
}

function CaseForm({ tool, start, existing, proposed, added, onClose }: CaseDialogProps): ReactNode {
  const [edited, setEdited] = useState(proposed ?? start);
  const [valuesRepeat, setValuesRepeat] = useState(false);
  const [capturesRepeat, setCapturesRepeat] = useState(false);
  const repeats = valuesRepeat || capturesRepeat;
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
  const besideItsField = isProblem(saving.error) && /^(name|expect|capture)/.test(saving.error.field ?? "");
  useEffect(() => {
    const field = isProblem(saving.error) && saving.error.field;
    const body = document.querySelector("[data-field=case-name]")?.closest("[data-dialog-body]");
    if (!saving.error || !body) return;
    const place = body.querySelector(`[data-field="${field}"]`);
    if (place) place.scrollIntoView({ block: "nearest" });
    else body.scrollTo(0, 0);
  }, [saving.error]);
  return (
    <Dialog
      title={t(existing ? "cases-edit-title" : "cases-new")}
      description={describeAdded(edited, added)}
      size="wide"
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          {elsewhere.status}
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" disabled={repeats} busy={saving.pending}>
            {t("ui-save")}
          </Button>
        </>
      }
    >
      {elsewhere.notice}
      {!besideItsField && <ErrorState error={saving.error} />}
      <div className={styles.halves}>
        <Stack gap={14}>
          <Field name="case-name" label={t("cases-name")} findings={findingsIn(findings, "name")}>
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
            <Checkbox
              label={t("cases-validate")}
              checked={edited.validate}
              onChange={(validate) => edit({ validate })}
            />
          </Section>
        </Stack>
        <Stack gap={14}>
          <ExpectFields
            expect={edited.expect}
            findings={findings}
            onChange={(expect) => edit({ expect })}
            onRepeat={setValuesRepeat}
          />
          <CaptureFields
            capture={edited.capture}
            findings={findings}
            onChange={(capture) => edit({ capture })}
            onRepeat={setCapturesRepeat}
          />
        </Stack>
      </div>
    </Dialog>
  );
}
