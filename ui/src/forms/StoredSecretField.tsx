import type { ReactNode } from "react";
import {
  call,
  change,
  type Finding,
  type PlatformId,
  type SecretKind,
  type SecretOwner,
  type SecretState,
  type SecretStatus,
  type ToolId,
  useCommand,
} from "../api";
import { Button, Callout, confirm, type FieldProps, SecretField, Stack, toast } from "../components";
import { optionalText, t } from "../i18n";
import { useToolset } from "../state";
import { isSamePlace, same } from "../state/draft";
import type { Form as DraftForm } from "../state/form";

/** The form that a secret is typed into, and saved with. */
type Form = Pick<DraftForm<object>, "typedSecrets" | "typeSecret" | "lostSecrets"> &
  ({ tool: unknown; id: ToolId | null } | { tool?: never });

const PREVIOUS: SecretKind = { type: "previous_signing" };

const LOST: Finding = {
  severity: "warning",
  message: { code: "secret-lost-here", args: {} },
  field: null,
  pointer: null,
  tool: null,
  target: null,
};

export function secretLabel({ type }: SecretKind, platform: PlatformId): string {
  return optionalText(`secret-label-${type}-${platform}`) ?? t(`secret-label-${type}`);
}

/** Tells the state of any secret that a form shows. An owner of null is the form's tool. */
export function useSecretStates(form: Form): (owner: SecretOwner | null, kind: SecretKind) => SecretState {
  const tool = toolOf(form);
  const stored: SecretStatus[] = useCommand("secret_states", { toolset: useToolset().id, tool }).data ?? [];
  return (owner, kind) => {
    const slot = { owner: owner ?? { type: "tool", id: tool }, kind };
    return stored.find((status) => same(status.slot, slot))?.state ?? "not_set";
  };
}

function toolOf(form: Form): ToolId | null {
  return "id" in form && form.tool ? form.id : null;
}

interface Props extends Omit<FieldProps, "children" | "label"> {
  form: Form;
  owner: SecretOwner | null;
  kind: SecretKind;
  /** By default, the name of its kind. */
  label?: ReactNode;
}

export function StoredSecretField({ form, owner, kind, label, findings = [], ...field }: Props): ReactNode {
  const { id: toolset, profile } = useToolset();
  const stateOf = useSecretStates(form);
  const typed = form.typedSecrets.find((secret) => isSamePlace(secret, { owner, kind }))?.value ?? undefined;
  const aboutTyped = useCommand("check_secret", typed ? { value: typed } : null, { pure: true, keepPrevious: true });
  const type = (value: string | undefined): void => form.typeSecret(owner, kind, value);
  const isLost = !typed && form.lostSecrets.some((lost) => isSamePlace(lost, { owner, kind }));
  const signs = kind.type === "signing";
  const issuedBy = signs ? optionalText(`secret-issued-${profile.id}`) : undefined;

  async function remove(removed: SecretKind, question: "remove" | "end-rotation"): Promise<void> {
    const caveat = removed.type === "signing" ? optionalText(`secret-remove-${profile.id}`) : undefined;
    const body = [t(`secret-${question}-body`), caveat].join(" ");
    if (!(await confirm({ title: t(`secret-${question}-title`), body, action: t(`secret-${question}`), danger: true })))
      return;
    const slotOwner = owner ?? { type: "tool", id: toolOf(form) ?? 0 };
    await change("change_secrets", { toolset, secrets: [{ owner: slotOwner, kind: removed, value: null }] });
  }

  const endRotation = (
    <Button size="small" onClick={() => remove(PREVIOUS, "end-rotation").catch(toast.error)}>
      {t("secret-end-rotation")}
    </Button>
  );
  return (
    <Stack gap={8}>
      <SecretField
        {...field}
        hint={field.hint || (stateOf(owner, kind) === "not_set" && issuedBy)}
        label={label ?? secretLabel(kind, profile.id)}
        findings={[...findings, ...(isLost ? [LOST] : []), ...((typed && aboutTyped.data) || [])]}
        state={stateOf(owner, kind)}
        value={typed}
        onChange={type}
        onGenerate={signs && !issuedBy ? () => call("generate_secret", {}).then(type, toast.error) : undefined}
        onRemove={() => remove(kind, "remove").catch(toast.error)}
      />
      {signs && stateOf(owner, PREVIOUS) !== "not_set" && (
        <Callout tone="accent" title={t("secret-rotating")} actions={endRotation}>
          {t("secret-rotating-body")}
        </Callout>
      )}
    </Stack>
  );
}
