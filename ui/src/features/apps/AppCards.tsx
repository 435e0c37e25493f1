import { Maximize2, RotateCw, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import type { Run } from "../../api";
import { Button, Card, cx, ErrorState, Findings, Hint, IconButton, Progress, Row, Segmented } from "../../components";
import { t } from "../../i18n";
import { destinationKey, destinationName, useDestination, useShownRun } from "../call";
import { TextCard } from "../reply/TextCard";
import { AppActivity } from "./AppActivity";
import { AppSlot } from "./AppSlot";
import { AppSource } from "./AppSource";
import styles from "./apps.module.css";
import { TALLEST } from "./hostContext";
import { type AppCall, type AppState, appState, closeApp, openApp, updateApp, useApps } from "./running";

const SMALLEST = 40;
const FIRST_HEIGHT = 200;
const PATIENCE_MS = 2000;

/** The app of each of the run's calls that has one. */
export default function AppCards(): ReactNode {
  const { run, toolset, tool, draft } = useShownRun();
  if (run.state === "running") return null;
  return Object.entries(run.apps ?? {}).map(([index, uri = ""]) => {
    const key = [toolset, run.id, run.started_at, index].join("/");
    return <AppCard key={key} call={{ key, toolset, tool, run, index: Number(index), uri }} inPanel={draft !== null} />;
  });
}

function wasAnswered(run: Run): boolean {
  return run.state !== "cancelled" && run.exchanges.at(-1)?.outcome.type !== "failed";
}

function AppCard({ call, inPanel }: { call: AppCall; inPanel: boolean }): ReactNode {
  const { key, run, index } = call;
  const app = useApps(({ all }) => all.get(key));
  const [shown, setShown] = useState<"app" | "source">("app");
  // Looking at a past call must not run anything, and nor must Cancel.
  const openOnce = useEffectEvent(() => inPanel && wasAnswered(run) && !appState(key) && openApp(call));
  useLayoutEffect(() => void openOnce(), []);

  const title = run.calls.length > 1 ? t("apps-title-of", { tool: run.calls[index]?.tool ?? "" }) : t("apps-title");
  const reload = <IconButton icon={RotateCw} size="small" label={t("apps-reload")} onClick={() => openApp(call)} />;
  const actions = app?.frame ? (
    <Row gap={2}>
      <Segmented
        aria-label={t("apps-view")}
        value={shown}
        onChange={setShown}
        options={[
          { value: "app", label: t("apps-view-app") },
          { value: "source", label: t("apps-view-source") },
        ]}
      />
      {app.canFillWindow && (
        <IconButton
          icon={Maximize2}
          size="small"
          label={t("apps-fill")}
          onClick={() => updateApp(key, { fillsWindow: true })}
        />
      )}
      {reload}
      <IconButton icon={X} size="small" label={t("apps-close")} onClick={() => closeApp(key)} />
    </Row>
  ) : (
    (app?.opened || Boolean(app?.error)) && reload
  );
  return (
    <Card title={title} actions={actions} data-app={run.calls[index]?.tool}>
      <ErrorState error={app?.error} />
      {!app?.life && !app?.error && (
        <Row spread>
          <Hint>{t(app ? "apps-closed" : "apps-not-opened")}</Hint>
          <Button size="small" onClick={() => openApp(call)}>
            {t("apps-open")}
          </Button>
        </Row>
      )}
      {app?.life && !app.opened && <Progress label={t("apps-reading")} onCancel={() => closeApp(key)} />}
      {app && <Opened app={app} showsSource={shown === "source"} />}
      {app?.frame && inPanel && <OtherDestination run={run} />}
      {app?.context !== undefined && (
        <div data-app-context>
          {app.context ? (
            <TextCard title={t("apps-context")} text={app.context} />
          ) : (
            <Hint>{t("apps-no-context")}</Hint>
          )}
        </div>
      )}
      {app && <AppActivity events={app.events} />}
      {app?.opened && <Findings findings={app.opened.resource.findings} />}
    </Card>
  );
}

function Opened({ app, showsSource }: { app: AppState; showsSource: boolean }): ReactNode {
  const { call, opened, frame, fillsWindow, isInitialized, height = FIRST_HEIGHT } = app;
  if (!opened) return null;
  if (!frame || showsSource) return <AppSource resource={opened.resource} />;
  const room = Math.min(Math.max(height, SMALLEST), TALLEST);
  return (
    <>
      <div className={cx(styles.room, opened.resource.prefers_border && styles.bordered)} style={{ height: room }}>
        {!fillsWindow && <AppSlot appKey={call.key} frame={frame} height={room} />}
      </div>
      {!isInitialized && <NotInitialized />}
    </>
  );
}

/** Said late, since most apps need only a moment. */
function NotInitialized(): ReactNode {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return isLate && <Hint>{t("apps-not-initialized")}</Hint>;
}

/** An app goes on with the server that gave its result, whatever is chosen later. */
function OtherDestination({ run }: { run: Run }): ReactNode {
  const [chosen, , isLoaded] = useDestination();
  if (!isLoaded || destinationKey(chosen) === destinationKey(run.destination)) return null;
  const name = destinationName(run.destination);
  return <Hint>{name === null ? t("apps-calls-own") : t("apps-calls-elsewhere", { name })}</Hint>;
}
