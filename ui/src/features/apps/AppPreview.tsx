import { type ReactNode, useState } from "react";
import { useCommand } from "../../api";
import { Card, Findings, Loaded, lazy, Segmented } from "../../components";
import { t } from "../../i18n";
import { useShownRun } from "../call";
import { AppSource } from "./AppSource";

const AppFrame = lazy(() => import("./AppFrame"));

/** The tool's app beside its result. Not in History: looking at a past call must not run anything. */
export default function AppPreview(): ReactNode {
  const { run, draft } = useShownRun();
  const uri = draft?.app.resource_uri;
  return uri && run.calls[0]?.result ? <Preview key={run.started_at} uri={uri} /> : null;
}

function Preview({ uri }: { uri: string }): ReactNode {
  const { run, toolset } = useShownRun();
  const [shown, setShown] = useState<"app" | "source">("app");
  // Each call reads the resource anew, since its author is probably changing it.
  const args = { toolset, destination: run.destination, uri, call: run.started_at };
  const app = useCommand("open_app", args, { pure: true });
  const views = app.data?.url && (
    <Segmented
      aria-label={t("apps-view")}
      value={shown}
      onChange={setShown}
      options={[
        { value: "app", label: t("apps-view-app") },
        { value: "source", label: t("apps-view-source") },
      ]}
    />
  );
  return (
    <Card title={t("apps-title")} actions={views}>
      <Loaded query={app}>
        {({ resource, url }) => (
          <>
            {url && (
              <div hidden={shown !== "app"}>
                <AppFrame url={url} bordered={resource.prefers_border} />
              </div>
            )}
            {(!url || shown === "source") && <AppSource resource={resource} />}
            <Findings findings={resource.findings} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
