import type { ReactNode } from "react";
import type { EnvelopePreview, SampleCall, SampleReply } from "../../api";
import {
  Badge,
  Card,
  CodeEditor,
  Field,
  Findings,
  Hint,
  LinkButton,
  NumberInput,
  Row,
  STATUSES,
  Stack,
  SteadyHeight,
} from "../../components";
import { say, t } from "../../i18n";
import { RequestHead, shownText } from "../call/ExchangeView";
import { TextCard } from "../reply/TextCard";
import styles from "./envelope.module.css";

export function RequestPreview({ preview: { call, problem } }: { preview: EnvelopePreview }): ReactNode {
  return (
    <Stack gap={8} className={styles.preview} data-preview="request">
      <Card title={t("envelope-preview")}>
        {call ? <RequestHead request={call.request} /> : <Hint>{problem && say(problem.message)}</Hint>}
      </Card>
      {call && <TextCard exact title={t("call-request-body")} text={shownText(call.request.body)} />}
      {call?.secret && <Hint>{t("envelope-preview-secret", { secret: call.secret })}</Hint>}
    </Stack>
  );
}

interface ReadingProps {
  call: SampleCall | null;
  reply: SampleReply;
  onChange: (reply: SampleReply) => void;
}

export function ReadingPreview({ call, reply, onChange }: ReadingProps): ReactNode {
  const aside = (
    <Row>
      {reply.body !== null && (
        <LinkButton size="small" onClick={() => onChange({ status: 200, body: null })}>
          {t("envelope-sample-reset")}
        </LinkButton>
      )}
      <NumberInput
        aria-label={t("envelope-sample-status")}
        className={styles.status}
        range={STATUSES}
        value={reply.status}
        onChange={(status) => onChange({ ...reply, status })}
      />
    </Row>
  );
  const verdict = call && (
    <Badge tone={call.result.ok ? "success" : "danger"}>
      {t(call.result.ok ? "envelope-succeeds" : "envelope-fails")}
    </Badge>
  );
  return (
    <Stack gap={8} className={styles.preview}>
      <Field label={t("envelope-sample")} aside={aside}>
        <CodeEditor
          maxHeight={200}
          value={reply.body ?? call?.reply ?? ""}
          onChange={(body) => onChange({ ...reply, body })}
        />
      </Field>
      <SteadyHeight>
        <Card title={t("envelope-model-reads")} actions={verdict} data-preview="reading">
          {call?.result.model_text ? (
            <CodeEditor
              bare
              language="plain"
              maxHeight={160}
              label={t("envelope-model-reads")}
              value={call.result.model_text}
            />
          ) : (
            <span className="muted">{t(call ? "reply-text-empty" : "envelope-preview-waits")}</span>
          )}
          <Findings compact findings={call?.findings ?? []} />
        </Card>
      </SteadyHeight>
    </Stack>
  );
}
