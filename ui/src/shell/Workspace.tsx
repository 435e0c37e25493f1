import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { useCommand } from "../api";
import { Boundary, ErrorState, LinkButton, Loading, lazy, SettingsOf } from "../components";
import { t } from "../i18n";
import { contributions } from "../registry";
import { type OpenToolset, openToolset, openView, ToolsetContext, useOptionalToolset, usePlace } from "../state";
import { ToolPane } from "../tool/ToolPane";
import { Parts } from "./Parts";
import { Sidebar } from "./Sidebar";
import { StatusBar } from "./StatusBar";
import styles from "./shell.module.css";
import { useShortcuts } from "./shortcuts";
import { ViewTabs } from "./ViewTabs";

const Welcome = lazy(() => import("./Welcome"));
const SelectionPane = lazy(() => import("../tool/SelectionPane"));

/** Undefined while it loads, and null while the vault has no toolset. */
function useOpenToolset(): { open: OpenToolset | null | undefined; error: unknown; retry: () => void } {
  const wanted = usePlace((place) => place.toolset);
  const profiles = useCommand("platforms", {}, { pure: true }).data;
  const toolsets = useCommand("toolsets", {});
  const stored = useCommand("toolset", wanted === null ? null : { id: wanted });

  // Only the toolset's own refusal shows that it is gone: the list may be older than a toolset that was just made.
  const rows = toolsets.data;
  const gone = rows !== undefined && (wanted === null || (stored.isError && !rows.some(({ id }) => id === wanted)));
  const first = rows?.[0]?.id ?? null;
  useEffect(() => {
    if (gone && first !== wanted) openToolset(first);
  }, [gone, first, wanted]);

  const open = useMemo(() => {
    const profile = profiles?.find(({ id }) => id === stored.data?.toolset.platform);
    return stored.data && profile && { ...stored.data, profile };
  }, [stored.data, profiles]);
  if (gone) return { open: first === null ? null : undefined, error: null, retry: toolsets.refetch };
  const failed = toolsets.error ? toolsets : stored;
  return { open, error: toolsets.isFetching ? null : failed.error, retry: failed.refetch };
}

export function Workspace(): ReactNode {
  const { open, error, retry } = useOpenToolset();
  // What an import says is about a toolset that is not saved yet.
  const toolset = usePlace((place) => (place.view === "import" ? null : place.toolset));
  const settingsOf = useMemo(() => ({ toolset }), [toolset]);
  return (
    <ToolsetContext value={open ?? null}>
      <div className={styles.window}>
        <Parts parts={contributions("banners", open?.profile)} />
        <div className={styles.panes}>
          {open ? <Sidebar key={open.id} /> : open === undefined && <div className={styles.sidebar} />}
          <main className={styles.main}>
            <ErrorState error={error} onRetry={retry} />
            {open === undefined ? (
              !error && <Loading />
            ) : (
              <SettingsOf value={settingsOf}>
                <MainPane key={open?.id} />
              </SettingsOf>
            )}
          </main>
        </div>
        <StatusBar />
      </div>
      <Overlays />
    </ToolsetContext>
  );
}

function MainPane(): ReactNode {
  const open = useOptionalToolset();
  const viewId = usePlace((place) => place.view);
  const several = usePlace((place) => place.selection.length > 1);
  const view = contributions("views", open?.profile).find(
    ({ id, standalone }) => id === viewId && (open || standalone),
  );
  if (view) {
    return (
      <>
        {!open && (
          <LinkButton icon={ArrowLeft} className={styles.back} onClick={() => openView(null)}>
            {t("welcome-back")}
          </LinkButton>
        )}
        <ViewTabs view={view} />
      </>
    );
  }
  if (!open) return <Welcome />;
  return <Boundary>{several ? <SelectionPane /> : <ToolPane />}</Boundary>;
}

function Overlays(): ReactNode {
  useShortcuts();
  return <Parts parts={contributions("overlays", useOptionalToolset()?.profile)} />;
}
