import { type ReactNode, useEffect, useRef } from "react";
import { type SignatureExamination, type SignatureVerdict, type Toolset, useCommand } from "../../api";
import { Badge, Callout, Card, Findings, LinkButton, Row, Stack, type Tone } from "../../components";
import { formatBytes, say, t } from "../../i18n";
import { useToolset } from "../../state";
import { RecipeFacts } from "./recipe";

const TONES: Record<SignatureVerdict, Tone> = {
  matches: "success",
  found: "accent",
  mistake: "warning",
  no_match: "danger",
  no_signature: "danger",
  no_secret: "warning",
  credential: "success",
};

interface Props {
  examination: SignatureExamination;
  onEdit: () => void;
  onAnother: () => void;
  children: ReactNode;
}

export function Diagnosis({ examination, onEdit, onAnother, children }: Props): ReactNode {
  const { verdict, recipe, preset, method, header_count: count, body_bytes: bytes } = examination;
  const { toolset: settings } = useToolset();
  const current = useCommand("recipe_editor", { toolset: settings }, { pure: true }).data?.recipe;
  // The button that had the focus has gone.
  const result = useRef<HTMLDivElement>(null);
  useEffect(() => result.current?.focus(), []);

  return (
    <Stack ref={result} tabIndex={-1} data-verdict={verdict} style={{ outline: "none" }}>
      <Row spread wrap>
        <span className="muted">
          {t("doctor-summary", { method, count, size: formatBytes(bytes) })}
          {examination.secret && ` · ${secretUsed(examination, settings)}`}
        </span>
        <Row gap={16}>
          <LinkButton onClick={onEdit}>{t("doctor-show-request")}</LinkButton>
          <LinkButton onClick={onAnother}>{t("doctor-another")}</LinkButton>
        </Row>
      </Row>
      <Callout tone={TONES[verdict]} title={t(`doctor-verdict-${verdict}`)}>
        {say(examination.message)}
      </Callout>
      <Findings findings={examination.findings} />
      {recipe && verdict === "mistake" && (
        <Card
          title={t("doctor-senders")}
          actions={preset && <Badge>{t(`recipe-preset-${preset}`)}</Badge>}
          data-recipe="found"
        >
          <RecipeFacts recipe={recipe} against={current} />
        </Card>
      )}
      {children}
    </Stack>
  );
}

function secretUsed({ secret, tool }: SignatureExamination, { environments }: Toolset): string {
  const owner = secret?.type === "stored" ? secret.owner : undefined;
  if (owner?.type === "environment") {
    return t("doctor-secret-environment", { name: environments.find(({ id }) => id === owner.id)?.name ?? owner.id });
  }
  return owner?.type === "tool" ? t("doctor-secret-tool", { name: tool ?? "" }) : t("doctor-secret-toolset");
}
