import { CopyPlus, Power, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { findingsIn, queryClient } from "../api";
import { Boundary, Callout, Findings, Menu, memo, Steady, Switch, Tabs, toast } from "../components";
import { VariableScope } from "../features/variables/scope";
import { ConflictNotice, DraftStatus, discardItem, SaveButton } from "../forms/draftParts";
import { LostSecrets } from "../forms/LostSecrets";
import { t } from "../i18n";
import { contributions, slot, type ToolTab } from "../registry";
import { Parts } from "../shell/Parts";
import { SidePane } from "../shell/SidePane";
import {
  DraftContext,
  type OpenedTool,
  openTab,
  useDraft,
  usePaletteCommand,
  usePlace,
  useToolEditing,
  useToolset,
} from "../state";
import { deleteTools, duplicateTool, setEnabled } from "./actions";
import { DeletedNotice } from "./DeletedNotice";
import { hasConsole, useToolForm } from "./form";
import { toolQuery } from "./readTool";
import styles from "./tool.module.css";

const DEFINITION: ToolTab = { id: "definition", label: "tool-definition", order: 0, component: Definition };

/** The fields that show their own findings. Any other finding stands at the top of the form. */
const SHOWN_FIELDS = [
  "name",
  "title",
  "description",
  "response_description",
  "agent_description",
  "url",
  "input_schema",
  "output_schema",
  "execution",
  "retries",
  "allow_multiple",
  "instances",
  "app",
  "http",
  "drupal",
  "reply",
];

export const ToolScreen = memo(function ToolScreen({ opened }: { opened: OpenedTool }): ReactNode {
  const open = useToolset();
  const draft = useToolEditing(opened, (id) => queryClient.prefetchQuery(toolQuery(open, id)));
  const TestPanel = slot("testPanel");
  return (
    <DraftContext value={draft}>
      <div className={styles.screen}>
        <div className={styles.form} data-pane>
          <Header />
          <Steady>
            <ToolTabs />
          </Steady>
          {opened.isDeleted && opened.id !== null && <DeletedNotice id={opened.id} dirty={draft.dirty} />}
        </div>
        <SidePane label={t("tool-test-panel")}>{TestPanel && <TestPanel />}</SidePane>
      </div>
    </DraftContext>
  );
});

function Header(): ReactNode {
  const draft = useDraft();
  const { id, tool, dirty } = draft;
  const { profile } = useToolset();
  const saved = id !== null;
  const duplicate = (): unknown => saved && duplicateTool(id).catch(toast.error);
  const remove = (): unknown => saved && deleteTools([id]).catch(toast.error);
  const switchTo = (enabled: boolean): unknown =>
    saved ? setEnabled([id], enabled).catch(toast.error) : draft.edit({ enabled });
  // A new tool may have arguments and a result though its form is blank.
  const discard = discardItem({ ...draft, dirty: dirty || !saved });

  const toggle = { label: tool.enabled ? "tool-disable" : "tool-enable", run: () => switchTo(!tool.enabled) };
  usePaletteCommand(
    { id: "duplicate-tool", label: "tool-duplicate", icon: CopyPlus, shortcut: "Mod+D", run: duplicate },
    saved,
  );
  usePaletteCommand({ id: "toggle-tool", icon: Power, ...toggle });
  usePaletteCommand({ id: "delete-tool", label: "tool-delete", icon: Trash2, run: remove }, saved);
  usePaletteCommand(
    { id: "discard", label: "draft-discard", icon: discard.icon, run: discard.onSelect },
    !discard.disabled,
  );

  const staysHere = hasConsole(profile) && !profile.fields.includes("enabled");
  return (
    <header className={styles.header}>
      <div className={styles.title}>
        <h1 className="truncate" title={tool.name}>
          {tool.name || t("menu-new-tool")}
        </h1>
        <DraftStatus form={draft} />
      </div>
      <Switch
        label={
          <span className={styles.enabled} title={staysHere ? t("form-stays") : undefined}>
            {t("form-enabled")}
            {staysHere && <small>{t("form-stays")}</small>}
          </span>
        }
        checked={tool.enabled}
        onChange={switchTo}
      />
      <Menu
        items={[
          { label: t("tool-duplicate"), icon: CopyPlus, disabled: !saved, onSelect: duplicate },
          discard,
          "separator",
          { label: t("tool-delete"), icon: Trash2, danger: true, disabled: !saved, onSelect: remove },
        ]}
      />
      <SaveButton form={draft} />
    </header>
  );
}

function ToolTabs(): ReactNode {
  const { id } = useDraft();
  const wanted = usePlace((place) => place.tab);
  const others = contributions("toolTabs", useToolset().profile).filter((tab) => id !== null || !tab.needsSaved);
  const tabs = [DEFINITION, ...others];
  const current = tabs.find((tab) => tab.id === wanted) ?? DEFINITION;
  return (
    <>
      {tabs.map((tab, index) => (
        <TabCommand key={tab.id} tab={tab} number={index + 1} />
      ))}
      <Tabs
        label={t("tool-tabs")}
        fill
        inset="var(--inset)"
        value={current.id}
        onChange={openTab}
        tabs={tabs.map(({ id, label, badge: Badge }) => ({
          id,
          label: t(label),
          badge: Badge && (
            <Boundary>
              <Badge />
            </Boundary>
          ),
        }))}
      >
        <Parts parts={[current]} />
      </Tabs>
    </>
  );
}

function TabCommand({ tab: { id, label }, number }: { tab: ToolTab; number: number }): ReactNode {
  usePaletteCommand({ id: `tab-${id}`, label, shortcut: `Mod+${number}`, run: () => openTab(id) });
  return null;
}

function Definition(): ReactNode {
  const draft = useToolForm();
  const { profile } = useToolset();
  const placed = SHOWN_FIELDS.flatMap((field) => findingsIn(draft.findings, field));
  return (
    <div className={styles.sections}>
      <ConflictNotice conflicts={draft.conflicts} />
      <LostSecrets form={draft} />
      {draft.fromServer && <Callout>{draft.word("synced")}</Callout>}
      <Findings findings={draft.findings.filter((finding) => !placed.includes(finding))} />
      <VariableScope>
        <Parts parts={contributions("toolSections", profile)} />
      </VariableScope>
    </div>
  );
}
