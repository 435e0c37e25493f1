import { type ReactNode, useState } from "react";
import { asFindings, type LostSecret, useAction, useCommand } from "../../api";
import { Button, Callout, Dialog, Field, Loaded, Row, TextInput, toast } from "../../components";
import { say, t } from "../../i18n";
import type { VaultDialogProps } from "./dialogs";

export default function LostSecretsDialog({ onClose }: VaultDialogProps): ReactNode {
  const lost = useCommand("lost_secrets", {});
  return (
    <Dialog
      title={t("vault-ui-lost-title")}
      description={t("vault-ui-lost-about")}
      onClose={onClose}
      footer={<Button onClick={onClose}>{t(lost.data?.length === 0 ? "vault-ui-done" : "vault-ui-later")}</Button>}
    >
      <Loaded query={lost}>
        {(secrets) =>
          secrets.length === 0 ? (
            <Callout tone="success">{t("health-secrets-readable")}</Callout>
          ) : (
            secrets.map((secret) => <Entry key={JSON.stringify(secret)} secret={secret} />)
          )
        }
      </Loaded>
    </Dialog>
  );
}

function Entry({ secret }: { secret: LostSecret }): ReactNode {
  const [value, setValue] = useState("");
  const change = useAction("change_secrets", {
    onSuccess: (findings) => {
      for (const finding of findings) toast(say(finding.message));
    },
  });
  const setKey = useAction("set_model_key");
  const save = (entered: string | null): unknown =>
    "model" in secret
      ? setKey.run({ id: secret.model, key: entered ?? "" })
      : change.run({ toolset: secret.toolset, secrets: [{ ...secret.slot, value: entered }] });
  return (
    <Field label={say(secret.message)} findings={asFindings(change.error ?? setKey.error)}>
      {"slot" in secret && secret.slot.kind.type === "previous_signing" ? (
        <Row>
          <Button busy={change.pending} onClick={() => save(null)}>
            {t("vault-ui-lost-end-rotation")}
          </Button>
        </Row>
      ) : (
        <Row>
          <TextInput
            type="password"
            value={value}
            onChange={setValue}
            onKeyDown={(event) => event.key === "Enter" && save(value)}
          />
          <Button busy={change.pending || setKey.pending} disabled={value === ""} onClick={() => save(value)}>
            {t("ui-save")}
          </Button>
        </Row>
      )}
    </Field>
  );
}
