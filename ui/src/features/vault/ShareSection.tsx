import { Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Row, Section } from "../../components";
import { t } from "../../i18n";
import { openVaultDialog } from "./dialogs";

export default function ShareSection(): ReactNode {
  return (
    <Section title={t("vault-ui-sharing")} description={t("vault-ui-share-about")}>
      <Row>
        <Button icon={Share2} onClick={() => openVaultDialog("share")}>
          {t("vault-ui-share")}
        </Button>
      </Row>
    </Section>
  );
}
