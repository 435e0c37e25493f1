import { RefreshCw } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { type SyncMode, type SyncState, useCommand } from "../../api";
import {
  Button,
  Empty,
  ErrorState,
  Loaded,
  Loading,
  Page,
  Progress,
  SettingsOf,
  Steady,
  toast,
} from "../../components";
import { formatTime, say, t } from "../../i18n";
import { Parts } from "../../shell/Parts";
import {
  openView,
  ToolsetDraftContext,
  toolsetDraftAddress,
  usePlace,
  useToolset,
  useToolsetEditing,
} from "../../state";
import { restoreDraft, useHasEdits } from "../../state/edits";
import { TOOLSET_SECTIONS } from "../../toolset/sections";
import { DestinationPicker, useDestination } from "../call";
import { SessionLog } from "../session/ServerLog";
import { SessionLine } from "../session/SessionLine";
import { saveConnection } from "./connection";
import { Authorisation, Details, Summary } from "./Report";
import { startSync, useSyncing } from "./syncing";

const CONNECTION = TOOLSET_SECTIONS.filter(({ id }) => id === "connection");

export default function SyncView(): ReactNode {
  const { id } = useToolset();
  const state = useCommand("sync_state", { toolset: id });
  const restored = useHasEdits(toolsetDraftAddress(id)) !== undefined;
  useEffect(() => void restoreDraft(toolsetDraftAddress(id)).catch(toast.error), [id]);
  return restored ? <Loaded query={state}>{(loaded) => <Catalogue state={loaded} />}</Loaded> : <Loading />;
}

function Catalogue({ state: { synced_at, probes } }: { state: SyncState }): ReactNode {
  const { id, profile } = useToolset();
  const draft = useToolsetEditing();
  const [destination, , destinationLoaded] = useDestination();
  const { running, report, error } = useSyncing(id);
  // The URL and the key are at hand until they have worked, and again when they stop working.
  const showConnection = synced_at === null || Boolean(report?.failure || error);

  async function start(mode: SyncMode): Promise<void> {
    if (showConnection && !(await saveConnection(draft))) return;
    await startSync(id, destination, mode);
  }

  const asked = usePlace((place) => place.viewArgument === "start");
  const startAsAsked = useEffectEvent(() => {
    openView("sync");
    void start("apply");
  });
  useEffect(() => {
    if (asked && destinationLoaded) startAsAsked();
  }, [asked, destinationLoaded]);

  const button = (mode: SyncMode): { busy: boolean; onClick: () => void } => ({
    busy: running?.mode === mode && running.tool === undefined,
    onClick: () => void start(mode),
  });
  const actions = (
    <>
      <DestinationPicker />
      {probes && <Button {...button("probe")}>{t("sync-probe")}</Button>}
      <Button {...button("preview")}>{t("sync-preview")}</Button>
      <Button variant="primary" icon={RefreshCw} {...button("apply")}>
        {t(synced_at === null ? "sync-connect" : "sync-refresh")}
      </Button>
    </>
  );
  const about = t(`sync-about-${profile.id}`);
  return (
    <Page
      title={t("sync-title")}
      description={synced_at === null ? t("sync-never") : t("sync-last", { time: formatTime(synced_at) })}
      actions={actions}
    >
      {profile.sessions && <SessionLine roomy destination={destination} />}
      {running && <Progress label={running.note ? say(running.note) : t("sync-running")} onCancel={running.cancel} />}
      <ErrorState error={error} />
      {report && <Summary report={report} />}
      {report && <Authorisation report={report} />}
      {showConnection && (
        <ToolsetDraftContext value={draft}>
          <SettingsOf value={null}>
            <Steady>
              <Parts parts={CONNECTION} />
            </Steady>
          </SettingsOf>
        </ToolsetDraftContext>
      )}
      {profile.sessions && <SessionLog />}
      {report && <Details report={report} />}
      {!running && !report && !error && (
        <Empty icon={RefreshCw} title={t(synced_at === null ? "sync-idle-connect" : "sync-idle-refresh")}>
          {about}
        </Empty>
      )}
    </Page>
  );
}
