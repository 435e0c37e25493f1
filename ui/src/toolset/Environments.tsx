import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type Environment, findingsIn } from "../api";
import {
  Card,
  Columns,
  confirm,
  Field,
  Findings,
  IconButton,
  LinkButton,
  Row,
  Section,
  TextInput,
} from "../components";
import { useDestination } from "../features/call";
import { ToolsetToken } from "../features/oauth/ToolsetToken";
import { hasProgram } from "../features/programs/hasProgram";
import { VariableScope } from "../features/variables/scope";
import { VariableInput } from "../features/variables/VariableInput";
import { VariableRows } from "../features/variables/VariableRows";
import { useRowKeys } from "../forms/rowKeys";
import { newRowId, replaced } from "../forms/rows";
import { StoredSecretField } from "../forms/StoredSecretField";
import { t } from "../i18n";
import { usePlace, useToolset, useToolsetDraft } from "../state";
import { NEW_ENVIRONMENT } from "../state/settings";
import { hasConsole } from "../tool/form";

/** For a user who came to add an environment to call: adds it, and chooses it once it is saved. */
function useFirstEnvironment(add: () => unknown): void {
  const isAsked = usePlace((place) => place.viewArgument === NEW_ENVIRONMENT);
  const [saved] = useToolset().toolset.environments;
  const [, choose] = useDestination();
  const goOn = useEffectEvent(() => {
    if (!saved) return void add();
    choose({ type: "environment", id: saved.id, name: saved.name });
    usePlace.setState({ viewArgument: undefined });
  });
  useEffect(() => void (isAsked && goOn()), [isAsked, saved?.id]);
}

export function Environments(): ReactNode {
  const { toolset, profile, findings, edit } = useToolsetDraft();
  const keys = useRowKeys(toolset.environments.map(({ id }) => id));
  const isFirst = toolset.environments.length === 0;

  function add(): void {
    const [name, origin] = isFirst ? ["local", "http://localhost:3000"] : ["", ""];
    edit({ environments: [...toolset.environments, { name, id: newRowId(), origin, base_url: "", variables: {} }] });
  }
  useFirstEnvironment(() => isFirst && add());
  if (hasProgram({ toolset, profile }) && isFirst) return null;

  const note = hasConsole(profile) ? t("form-stays") : undefined;
  return (
    <Section
      name="environments"
      title={t("form-environments")}
      note={note}
      description={t("toolset-environments-hint")}
    >
      <Findings findings={findings.filter(({ field }) => field === "environments")} />
      {toolset.environments.map((environment, index) => (
        <EnvironmentCard key={keys[index]} environment={environment} index={index} />
      ))}
      <LinkButton icon={Plus} onClick={add}>
        {t("toolset-environment-add")}
      </LinkButton>
    </Section>
  );
}

function EnvironmentCard({ environment, index }: { environment: Environment; index: number }): ReactNode {
  const draft = useToolsetDraft();
  const { toolset, check, findings, edit } = draft;
  const set = (patch: Partial<Environment>): void =>
    edit({ environments: replaced(toolset.environments, index, patch) });

  async function remove(): Promise<void> {
    const title = t("toolset-environment-remove-title", { name: environment.name });
    if (await confirm({ title, body: t("toolset-environment-remove-body"), action: t("ui-remove"), danger: true })) {
      edit({ environments: toolset.environments.toSpliced(index, 1) });
    }
  }

  const [path, namePath] = [`environments.${index}`, `environments.${index}.name`];
  const destination = { type: "environment", id: environment.id, name: environment.name } as const;
  const removeButton = (
    <IconButton size="small" icon={Trash2} label={t("toolset-environment-remove")} onClick={remove} />
  );
  return (
    <Card>
      <Columns>
        <Field label={t("toolset-environment-name")} name={namePath} findings={findingsIn(findings, namePath)}>
          <TextInput placeholder="staging" value={environment.name} onChange={(name) => set({ name })} />
        </Field>
        <VariableScope settings={toolset} destination={destination}>
          <Address environment={environment} path={path} aside={removeButton} onChange={set} />
        </VariableScope>
      </Columns>
      <Field label={t("names-of-environment")}>
        <VariableRows
          variables={environment.variables}
          inherited={toolset.variables}
          path={`${path}.variables`}
          findings={findings}
          onChange={(variables) => set({ variables })}
        />
      </Field>
      {check?.secret_kind && (
        <StoredSecretField
          form={draft}
          owner={{ type: "environment", id: environment.id }}
          kind={check.secret_kind}
          label={t("toolset-environment-secret")}
          note={t("toolset-environment-secret-note")}
        />
      )}
      <ToolsetToken destination={destination} />
      {toolset.fixed.map(
        ({ uid, name, value }, row) =>
          value === null && (
            <StoredSecretField
              key={row}
              form={draft}
              owner={{ type: "environment", id: environment.id }}
              kind={{ type: "protected", instance: "", key: uid }}
              label={t("toolset-environment-value", { name })}
              note={t("toolset-environment-secret-note")}
            />
          ),
      )}
    </Card>
  );
}

interface AddressProps {
  environment: Environment;
  path: string;
  aside: ReactNode;
  onChange: (patch: Partial<Environment>) => void;
}

/** One field for the origin or the base URL, since an environment has only one of them. */
function Address({ environment, path, aside, onChange }: AddressProps): ReactNode {
  const { findings } = useToolsetDraft();
  const [whileEmpty, setWhileEmpty] = useState<"origin" | "base_url">("origin");
  const key = environment.base_url ? "base_url" : environment.origin ? "origin" : whileEmpty;

  function set(next: typeof key, text: string): void {
    setWhileEmpty(next);
    onChange({ origin: "", base_url: "", [next]: text });
  }

  const other = key === "origin" ? "base_url" : "origin";
  return (
    <Field
      label={t(`toolset-environment-${key}`)}
      aside={
        <Row gap={12} style={{ marginBlock: -3 }}>
          <LinkButton size="small" onClick={() => set(other, environment[key])}>
            {t(`toolset-environment-use-${other}`)}
          </LinkButton>
          {aside}
        </Row>
      }
      hint={t(`toolset-environment-${key}-hint`)}
      name={`${path}.${key}`}
      findings={[...findingsIn(findings, `${path}.origin`), ...findingsIn(findings, `${path}.base_url`)]}
    >
      <VariableInput
        placeholder={`https://staging.example.com${key === "base_url" ? "/v2" : ""}`}
        value={environment[key]}
        onChange={(text) => set(key, text)}
      />
    </Field>
  );
}
