import type { ReactNode } from "react";
import { Section } from "../../components";
import { t } from "../../i18n";
import { FixedValues } from "./FixedValues";
import { Places } from "./Places";

export default function ValuesSection(): ReactNode {
  return (
    <Section title={t("http-values")}>
      <Places />
      <FixedValues />
    </Section>
  );
}
