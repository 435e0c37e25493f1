import type { ReactNode } from "react";
import { type LostSecret, useCommand } from "../../api";
import { Button, Dialog, LinkButton, Loaded, Row } from "../../components";
import { say, t } from "../../i18n";
import { openToolset, openView } from "../../state";
import type { VaultDialogProps } from "./dialogs";

export default function LostSecretsDialog({ onClose }: VaultDialogProps): ReactNode {
  const lost = useCommand("lost_secrets", {});

  function open({ toolset, tool }: LostSecret): void {
    openToolset(toolset, tool);
    if (tool === null) openView("toolset");
    onClose();
  }

  return (
    <Dialog
      title={t("vault-ui-lost-title")}
      description={t("vault-ui-lost-about")}
      onClose={onClose}
      footer={<Button onClick={onClose}>{t("vault-ui-later")}</Button>}
    >
      <Loaded query={lost}>
        {(secrets) =>
          secrets.map((secret, index) => (
            <Row key={index} spread align="baseline" gap={16}>
              <span>{say(secret.message)}</span>
              <LinkButton onClick={() => open(secret)}>{t("vault-ui-lost-open")}</LinkButton>
            </Row>
          ))
        }
      </Loaded>
    </Dialog>
  );
}
