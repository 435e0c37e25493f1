import { type ReactNode, useEffect } from "react";
import { Boundary, Tabs } from "../components";
import { t } from "../i18n";
import { appliesTo, contributions, type View } from "../registry";
import { openView, useOptionalToolset } from "../state";
import { Parts } from "./Parts";
import styles from "./shell.module.css";

const resumed = new Map<string, string>();

/** The view that a line of the sidebar opens. */
export function resumedView(id: string): string {
  return resumed.get(id) ?? id;
}

/** Draws a view, under the title and the tabs of its group if it is in one. */
export function ViewTabs({ view }: { view: View }): ReactNode {
  const profile = useOptionalToolset()?.profile;
  const group = contributions("views", profile).filter(({ tab }) => tab && tab.of === view.tab?.of);
  const head = group.find(({ id }) => id === view.tab?.of);
  useEffect(() => {
    if (view.tab) resumed.set(view.tab.of, view.tab.resumes ? view.id : view.tab.of);
  }, [view]);
  if (!head) return <Parts parts={[view]} />;
  const tabs = group
    .filter(({ id, tab }) => id === view.id || appliesTo(profile, tab ?? {}))
    .map(({ id, label, tab, badge: Badge }) => ({
      id,
      label: t(tab?.label ?? label),
      badge: <Boundary>{Badge && <Badge />}</Boundary>,
    }));
  const { actions: Actions, aside: Aside } = view.tab ?? {};
  return (
    <div className={styles.panes}>
      <div className={styles.tabbed} data-pane={Aside && true}>
        <header>
          <h1>{t(head.label)}</h1>
          <Boundary>{Actions && <Actions />}</Boundary>
        </header>
        {tabs.length > 1 ? (
          <Tabs fill inset={24} label={t(head.label)} tabs={tabs} value={view.id} onChange={(id) => openView(id)}>
            <Parts parts={[view]} />
          </Tabs>
        ) : (
          <div className={styles.onlyTab}>
            <Parts parts={[view]} />
          </div>
        )}
      </div>
      <Boundary>{Aside && <Aside />}</Boundary>
    </div>
  );
}
