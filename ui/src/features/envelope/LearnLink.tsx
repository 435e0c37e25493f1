import { Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "../../components";
import { t } from "../../i18n";
import { openView } from "../../state";

export function LearnLink(): ReactNode {
  return (
    <LinkButton icon={Stethoscope} onClick={() => openView("signature")}>
      {t("envelope-learn")}
    </LinkButton>
  );
}
