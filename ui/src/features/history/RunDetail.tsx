import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { type RunId, type StoredRun, useAction, useCommand } from "../../api";
import { Button, ErrorState, Loaded, Progress, Row, SettingsOf, Stack } from "../../components";
import { formatTime, t } from "../../i18n";
import { useToolsets } from "../../state";
import { destinationName, RunView, ShownRunContext, useReopening, useStoredRun } from "../call";
import styles from "./history.module.css";

interface Props {
  id: RunId;
  onSentAgain: (id: RunId) => void;
}

function Detail({ id, onSentAgain, stored: { run, toolset, tools } }: Props & { stored: StoredRun }): ReactNode {
  const again = useAction("send_again", { onSuccess: (sent) => sent.id !== null && onSentAgain(sent.id) });
  const [first] = tools;
  // The tool may have been deleted since, or not be saved yet.
  const saved = useCommand("tool", first === undefined ? null : { id: first });
  const tool = saved.isSuccess ? saved.data.id : null;
  const openInPanel = useReopening(toolset, tool);
  const reopen = useAction("reopen_run", { onSuccess: (reopened) => openInPanel?.(reopened) });
  const hasTool = first !== undefined || run.state !== "refused";
  const facts = [
    formatTime(run.started_at),
    useToolsets().find((row) => row.id === toolset)?.name,
    destinationName(run.destination),
    t(`history-trigger-${run.trigger}`),
  ];

  return (
    <ShownRunContext value={{ run, toolset, tool, draft: null }}>
      <Stack className={styles.heading}>
        <Row spread wrap align="start">
          <div className={styles.titles}>
            <h2 className="truncate">{run.calls.map((call) => call.tool).join(", ")}</h2>
            <span className="muted small">{facts.filter(Boolean).join(" · ")}</span>
          </div>
          {hasTool && (
            <Row wrap>
              <Button disabled={saved.isLoading || !openInPanel} onClick={() => reopen.run({ id })}>
                {t("history-open-tool")}
              </Button>
              <Button
                variant="primary"
                icon={Send}
                title={t("history-send-again-hint")}
                busy={again.pending}
                onClick={() => again.run({ id })}
              >
                {t("history-send-again")}
              </Button>
            </Row>
          )}
        </Row>
        {again.pending && <Progress label={t("call-under-way")} onCancel={again.cancel} />}
        <ErrorState error={reopen.error ?? again.error} />
      </Stack>
      <SettingsOf value={{ toolset }}>
        <RunView fill inHistory run={run} inset={20} />
      </SettingsOf>
    </ShownRunContext>
  );
}

export function RunDetail(props: Props): ReactNode {
  return <Loaded query={useStoredRun(props.id)}>{(stored) => <Detail {...props} stored={stored} />}</Loaded>;
}
