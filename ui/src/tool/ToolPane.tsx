import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plus, Wrench } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useCommand } from "../api";
import { Button, Empty, ErrorState, Loading } from "../components";
import { t } from "../i18n";
import { contributions } from "../registry";
import { openTool, openView, usePlace, useToolset } from "../state";
import { pageArgs } from "./listing";
import { toolQuery } from "./readTool";
import { ToolScreen } from "./ToolScreen";

/** The open tool, or else the toolset's first. The last tool stays on screen until the next has been read. */
export function ToolPane(): ReactNode {
  const open = useToolset();
  const wanted = usePlace((place) => place.tool);
  const opened = useQuery({ ...toolQuery(open, wanted), placeholderData: keepPreviousData });
  const missing = opened.data === null && !opened.isPlaceholderData && !opened.isFetching;
  const listed = useCommand("tools", pageArgs(open.id, ""));
  const first = listed.data?.rows[0]?.id;
  const settled = !listed.isFetching;
  useEffect(() => {
    if (missing && settled) usePlace.setState({ tool: first ?? null });
  }, [missing, settled, first]);

  if (opened.error) return <ErrorState error={opened.error} onRetry={opened.refetch} />;
  if (opened.data) return <ToolScreen key={opened.data.id} opened={opened.data} />;
  return wanted === null && listed.data?.total === 0 ? <NoTools /> : <Loading />;
}

function NoTools(): ReactNode {
  const { profile } = useToolset();
  const syncs = profile.settings.includes("sync");
  const hasSyncView = contributions("views", profile).some(({ id }) => id === "sync");
  const actions = (
    <>
      {syncs && (
        <Button variant="primary" onClick={() => openView(hasSyncView ? "sync" : "toolset")}>
          {t("tools-connect")}
        </Button>
      )}
      <Button variant={syncs ? "default" : "primary"} icon={Plus} onClick={() => openTool("new", "definition")}>
        {t("menu-new-tool")}
      </Button>
      <Button onClick={() => openView("import")}>{t("welcome-import")}</Button>
    </>
  );
  return (
    <Empty icon={Wrench} title={t("tools-empty-title")} actions={actions}>
      {t(syncs ? "tools-empty-sync" : "tools-empty-body")}
    </Empty>
  );
}
