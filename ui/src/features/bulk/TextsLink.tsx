import { Languages } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Row, Section } from "../../components";
import { t } from "../../i18n";
import { openView, usePlace } from "../../state";

export default function TextsLink(): ReactNode {
  const selection = usePlace((place) => place.selection);
  return (
    <Section title={t("bulk-texts")}>
      <Row>
        <Button icon={Languages} onClick={() => openView("texts", selection)}>
          {t("bulk-edit-texts")}
        </Button>
      </Row>
    </Section>
  );
}
