import { ArrowDown, ArrowUp, Copy, Ellipsis, ListChecks, Pencil, Play, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Case, call, change, type Tool, type ToolId, useCommand } from "../../api";
import {
  Button,
  confirm,
  Empty,
  Findings,
  IconButton,
  LinkButton,
  Loaded,
  Menu,
  Row,
  Section,
  toast,
} from "../../components";
import { t } from "../../i18n";
import { openView, usePaletteCommand } from "../../state";
import { instanceName, panelKey } from "../call";
import styles from "../checkup/results.module.css";
import { useOpenForm, WorkStatus } from "../checkup/work";
import CaseDialog from "./CaseDialog";
import { CaseLine, caseRuns, Summary, ToolLink, useCaseResults, useRunOptions } from "./running";

const CASES_AT_ONCE = 50;

function describe({ expect, validate, capture }: Case): string {
  return [
    t(expect.ok ? "cases-success" : "cases-failure"),
    expect.status,
    expect.contains && `“${expect.contains}”`,
    ...Object.entries(expect.json).map(([pointer, value]) => `${pointer} = ${value}`),
    expect.schema !== null && t("cases-by-schema"),
    expect.max_ms !== null && `≤ ${t("unit-ms", { value: expect.max_ms })}`,
    !validate && t("cases-not-validated"),
    Object.keys(capture).length > 0 && t("cases-captures-names", { names: Object.keys(capture).join(", ") }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function describeInstance(tool: Tool, uid: string): string {
  const id = instanceName(tool, uid);
  return id === undefined ? t("call-instance-removed") : t("call-as-instance", { id });
}

interface Editing {
  start: Case;
  existing?: boolean;
}

interface CasesProps {
  tool: ToolId;
  cases: Case[];
  setEditing: (editing: Editing) => void;
}

function Cases({ tool, cases, setEditing }: CasesProps): ReactNode {
  const form = useOpenForm();
  const [options, controls] = useRunOptions();
  const [shown, setShown] = useState(CASES_AT_ONCE);
  const key = panelKey(form.toolset, tool);
  const work = caseRuns.useWork(key);
  const busy = Boolean(work.cancel);
  const results = useCaseResults(form).data;
  const latest = new Map(results?.cases.filter(({ tool_id }) => tool_id === tool).map((one) => [one.uid, one]));
  const pulledIn = results?.cases.filter((one) => one.pulled_in && latest.size > 0) ?? [];

  function run(only: string | null): void {
    if (!options || busy) return;
    caseRuns.start(key, { request: { ...options, form, only } });
  }

  async function remove(doomed: Case): Promise<void> {
    const title = t("cases-delete-title", { name: doomed.name });
    if (await confirm({ title, action: t("ui-delete"), danger: true }))
      await change("delete_case", { tool, uid: doomed.uid });
  }

  const add = (): unknown =>
    call("new_case", { tool, arguments: null }).then((start) => setEditing({ start }), toast.error);
  const move = (one: Case, to: number): unknown => change("move_case", { tool, uid: one.uid, to }).catch(toast.error);
  usePaletteCommand({ id: "run-cases", label: "cases-run-tool", icon: Play, run: () => run(null) }, cases.length > 0);

  const newCase = (
    <Button icon={Plus} onClick={add}>
      {t("cases-new")}
    </Button>
  );
  if (cases.length === 0) {
    return (
      <Empty icon={ListChecks} title={t("cases-empty-title")} actions={newCase}>
        {t("cases-empty")}
      </Empty>
    );
  }
  const actions = (
    <>
      {newCase}
      <Button variant="primary" icon={Play} busy={busy} onClick={() => run(null)}>
        {t("cases-run-all")}
      </Button>
    </>
  );
  return (
    <Section title={t("cases-title")} description={t("cases-about")} actions={actions}>
      <Row spread wrap>
        {controls}
        <LinkButton onClick={() => openView("cases")}>{t("cases-whole-toolset")}</LinkButton>
      </Row>
      <WorkStatus work={work} />
      {!busy && latest.size > 0 && <Summary results={results} />}
      {!work.error && latest.size > 0 && <Findings findings={results?.problems ?? []} />}
      <div className={styles.list}>
        {pulledIn.slice(0, shown).map((one) => (
          <CaseLine
            key={`${one.tool_id} ${one.uid}`}
            name={one.name}
            detail={
              <>
                <ToolLink of={one} /> · {t("cases-pulled-in")}
              </>
            }
            latest={one}
          />
        ))}
        {cases.slice(0, shown).map((one, index) => {
          const name = one.name || `#${index + 1}`;
          const detail = (
            <>
              {one.instance !== null && `${describeInstance(form.draft, one.instance)} · `}
              <code>{one.arguments.slice(0, 200)}</code> → {describe(one)}
            </>
          );
          const edit = (): void => setEditing({ start: one, existing: true });
          return (
            <CaseLine key={one.uid} name={name} detail={detail} latest={latest.get(one.uid)}>
              <Row gap={0}>
                <IconButton
                  size="small"
                  icon={Play}
                  label={t("cases-run-one", { name })}
                  disabled={busy}
                  onClick={() => run(one.uid)}
                />
                <IconButton size="small" icon={Pencil} label={t("cases-edit-one", { name })} onClick={edit} />
                <Menu
                  trigger={<IconButton size="small" icon={Ellipsis} label={t("cases-more", { name })} />}
                  items={[
                    {
                      label: t("cases-duplicate"),
                      icon: Copy,
                      onSelect: () => setEditing({ start: { ...one, name: "", capture: {} } }),
                    },
                    index > 0 && { label: t("cases-up"), icon: ArrowUp, onSelect: () => move(one, index - 1) },
                    index < cases.length - 1 && {
                      label: t("cases-down"),
                      icon: ArrowDown,
                      onSelect: () => move(one, index + 1),
                    },
                    "separator",
                    {
                      label: t("ui-delete"),
                      icon: Trash2,
                      danger: true,
                      onSelect: () => remove(one).catch(toast.error),
                    },
                  ]}
                />
              </Row>
            </CaseLine>
          );
        })}
      </div>
      {cases.length > shown && (
        <LinkButton onClick={() => setShown(shown * 3)}>
          {t("ui-show-more", { count: cases.length - shown })}
        </LinkButton>
      )}
    </Section>
  );
}

export default function CasesTab(): ReactNode {
  const { id } = useOpenForm();
  const stored = useCommand("tool", id === null ? null : { id });
  // Held here, so that the dialog outlasts a change of branch that takes the cases or the tool away.
  const [editing, setEditing] = useState<Editing>();
  return (
    <>
      <Loaded query={stored}>
        {({ id: tool, entry }) => <Cases tool={tool} cases={entry.cases} setEditing={setEditing} />}
      </Loaded>
      {editing && id !== null && <CaseDialog tool={id} {...editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
