import { type ReactNode, useState } from "react";
import { type CommandArgs, type Destination, useCommand } from "../../api";
import { Button, Card, CodeEditor, ErrorState, Field, Hint, LinkButton, Row, Select, Stack } from "../../components";
import { optionalText, t } from "../../i18n";
import { openSetting, usePlace, useToolset } from "../../state";
import { LessonCard } from "../learning/LessonCard";
import { Diagnosis } from "./Diagnosis";
import { Assumed, RecipeFacts } from "./recipe";
import styles from "./signature.module.css";

const SAMPLE = 'POST /tools/find-customer HTTP/1.1\nContent-Length: 42\nX-Signature: …\n\n{"event_id": …}';
const MOST_TOOLS_OFFERED = 500;

export default function SignatureView(): ReactNode {
  const { id } = useToolset();
  return (
    <Stack gap={16} className={styles.doctor}>
      <Hint>{t("doctor-description")}</Hint>
      <Examiner key={id} />
      <CurrentRecipe />
    </Stack>
  );
}

function Examiner(): ReactNode {
  const { id, toolset, profile } = useToolset();
  // It may hold protected values, so it lives only here and is out of sight once examined.
  const [request, setRequest] = useState("");
  const [reply, setReply] = useState("");
  const [owner, setOwner] = useState("");
  const [asked, setAsked] = useState<CommandArgs<"examine_signature"> | null>(null);
  // It follows the vault, so adopting it or storing a secret shows at once. Another request never shows this one's.
  const keepPrevious = asked !== null && Object.keys(asked.choices).length > 0;
  const examined = useCommand("examine_signature", asked, { keepPrevious });
  const tools = useCommand("tools", { toolset: id, search: "", offset: 0, limit: MOST_TOOLS_OFFERED }).data?.rows ?? [];
  const openTool = usePlace((place) => place.tool);

  const owners = [
    { value: "", label: t("doctor-secret-automatic") },
    ...toolset.environments.map(({ id: environment, name }) => ({
      value: `environment:${environment}`,
      label: t("doctor-secret-environment", { name }),
    })),
    ...(profile.secret_scope === "tool" ? tools : tools.filter((tool) => tool.id === openTool)).map((tool) => ({
      value: `tool:${tool.id}`,
      label: t("doctor-secret-tool", { name: tool.name }),
    })),
  ];

  function run(): void {
    const chosen = owner.slice(owner.indexOf(":") + 1);
    const name = toolset.environments.find((environment) => environment.id === chosen)?.name ?? chosen;
    const destination: Destination = owner.startsWith("environment:")
      ? { type: "environment", id: chosen, name }
      : { type: "own" };
    const tool = owner.startsWith("tool:") ? Number(chosen) : null;
    setAsked({ toolset: id, tool, destination, request, reply: reply.trim() ? reply : null, choices: {} });
  }

  function startAgain(): void {
    setRequest("");
    setReply("");
    setAsked(null);
  }

  if (asked && examined.data && !examined.error) {
    const { lesson, message } = examined.data;
    return (
      <Diagnosis examination={examined.data} onEdit={() => setAsked(null)} onAnother={startAgain}>
        <LessonCard
          // The verdict above has said it.
          lesson={lesson.advice?.code === message.code ? { ...lesson, advice: null } : lesson}
          stale={examined.isFetching}
          choices={asked.choices}
          onChoose={(choices) => setAsked({ ...asked, choices })}
        />
      </Diagnosis>
    );
  }
  return (
    <Stack>
      <Field
        label={t("doctor-request")}
        note={t("doctor-request-note")}
        hint={optionalText(`doctor-capture-${profile.id}`) ?? t("doctor-capture")}
      >
        <CodeEditor
          language="plain"
          minHeight={180}
          maxHeight={320}
          placeholder={SAMPLE}
          value={request}
          onChange={setRequest}
        />
      </Field>
      {profile.settings.includes("envelope") && (
        <Field label={t("doctor-reply")} note={t("doctor-reply-note")} hint={t("doctor-reply-hint")}>
          <CodeEditor language="plain" minHeight={64} maxHeight={200} value={reply} onChange={setReply} />
        </Field>
      )}
      <ErrorState error={examined.error} />
      <Row align="end" wrap>
        {owners.length > 1 && (
          <Field label={t("doctor-secret")}>
            <Select value={owner} options={owners} onChange={setOwner} />
          </Field>
        )}
        <Button variant="primary" busy={examined.isFetching} disabled={!request.trim()} onClick={run}>
          {t("doctor-examine")}
        </Button>
      </Row>
    </Stack>
  );
}

function CurrentRecipe(): ReactNode {
  const { toolset, profile } = useToolset();
  const recipe = useCommand("recipe_editor", { toolset }, { pure: true }).data?.recipe;
  if (!recipe) return null;
  const actions = (
    <>
      {recipe.assumed && <Assumed />}
      {profile.settings.includes("signing") && (
        <LinkButton onClick={() => openSetting("signing")}>{t("doctor-edit-recipe")}</LinkButton>
      )}
    </>
  );
  return (
    <Card title={t("doctor-current")} actions={actions} data-recipe="current">
      <RecipeFacts recipe={recipe} />
    </Card>
  );
}
