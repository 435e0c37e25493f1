import { type ReactNode, useState } from "react";
import { asFindings, type ExpectedTool, type Finding, findingsIn, type Trial, useAction, useCommand } from "../../api";
import {
  Button,
  CodeEditor,
  Dialog,
  Field,
  Findings,
  LinkButton,
  NumberInput,
  Row,
  SearchInput,
  Select,
  TextArea,
} from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { useScreen } from "./state";
import styles from "./trials.module.css";

const FIELDS = ["prompt", "system", "share", "expect.tool", "expect.arguments"];
/** With more tools than this, the list is narrowed by a search. */
const LISTED = 200;
const PERCENT = { min: 1, max: 100 };

const keyOf = (tool: ExpectedTool | null): string => (tool ? String(tool.id ?? `name ${tool.name}`) : "");

interface ToolFieldProps {
  value: ExpectedTool | null;
  findings: Finding[];
  onChange: (tool: ExpectedTool | null) => void;
}

function ToolField({ value, findings, onChange }: ToolFieldProps): ReactNode {
  const [search, setSearch] = useState("");
  const args = { toolset: useToolset().id, search, offset: 0, limit: LISTED };
  const page = useCommand("tools", args, { keepPrevious: true }).data;
  const tools: ExpectedTool[] = page?.rows.map(({ id, name }) => ({ id, name })) ?? [];
  if (value && !tools.some(({ id }) => id === value.id)) tools.unshift(value);
  return (
    <Field label={t("trials-ui-should-pick")} findings={findings}>
      <Row>
        <Select
          className={styles.grows}
          value={keyOf(value)}
          options={[
            { value: "", label: t("trials-ui-no-tool-option") },
            ...tools.map((tool) => ({ value: keyOf(tool), label: tool.name })),
          ]}
          onChange={(key) => onChange(tools.find((tool) => keyOf(tool) === key) ?? null)}
        />
        {(search !== "" || (page?.total ?? 0) > LISTED) && (
          <SearchInput label={t("trials-ui-find-tool")} value={search} onChange={setSearch} />
        )}
      </Row>
    </Field>
  );
}

export function TrialDialog({ start, onClose }: { start: Trial; onClose: () => void }): ReactNode {
  const toolset = useToolset().id;
  const [, update] = useScreen();
  const [trial, setTrial] = useState(start);
  // Kept by tool, since one tool's arguments mean nothing to another.
  const [typed, setTyped] = useState({ [keyOf(start.expect.tool)]: start.expect.arguments ?? "" });
  const [showsSystem, setShowsSystem] = useState(start.system !== "");
  const saving = useAction("save_trial", {
    onSuccess: ({ uid }) => update({ edited: null, shown: { type: "trial", id: uid } }),
  });
  const { tool } = trial.expect;
  const given = (tool && typed[keyOf(tool)]) ?? "";
  const findings = asFindings(saving.error);
  const placed = FIELDS.flatMap((field) => findingsIn(findings, field));

  function edit(patch: Partial<Trial>): void {
    setTrial({ ...trial, ...patch });
    if (saving.error) saving.reset();
  }

  function save(): void {
    if (saving.pending) return;
    const expect = { tool, arguments: given.trim() ? given : null };
    void saving.run({ toolset, replaces: start.uid ? start : null, trial: { ...trial, expect } });
  }

  return (
    <Dialog
      title={t(start.uid ? "trials-ui-edit" : "trials-ui-new")}
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" busy={saving.pending}>
            {t("ui-save")}
          </Button>
        </>
      }
    >
      <Findings findings={findings.filter((finding) => !placed.includes(finding))} />
      <Field
        label={t("try-ui-prompt")}
        findings={findingsIn(findings, "prompt")}
        aside={
          !showsSystem && (
            <LinkButton size="small" onClick={() => setShowsSystem(true)}>
              {t("try-ui-add-system")}
            </LinkButton>
          )
        }
      >
        <TextArea
          autoFocus
          value={trial.prompt}
          placeholder={t("trials-ui-prompt-example")}
          onChange={(prompt) => edit({ prompt })}
        />
      </Field>
      {showsSystem && (
        <Field label={t("try-ui-system")} findings={findingsIn(findings, "system")}>
          <TextArea autoFocus={!start.system} value={trial.system} onChange={(system) => edit({ system })} />
        </Field>
      )}
      <ToolField
        value={tool}
        findings={findingsIn(findings, "expect.tool")}
        onChange={(chosen) => edit({ expect: { tool: chosen, arguments: null } })}
      />
      {tool && (
        <Field
          label={t("call-arguments")}
          note={t("trials-ui-optional")}
          hint={t("trials-ui-arguments-hint")}
          findings={findingsIn(findings, "expect.arguments")}
        >
          <CodeEditor
            minHeight={56}
            maxHeight={180}
            value={given}
            placeholder={'{"id": "A-1042"}'}
            onChange={(text) => setTyped({ ...typed, [keyOf(tool)]: text })}
          />
        </Field>
      )}
      <Field label={t("trials-ui-share")} hint={t("trials-ui-share-hint")} findings={findingsIn(findings, "share")}>
        <NumberInput
          className={styles.percent}
          range={PERCENT}
          value={Math.round(trial.share * 100)}
          onChange={(percent) => edit({ share: percent / 100 })}
        />
      </Field>
    </Dialog>
  );
}
