import type { ReactNode } from "react";
import { Section } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { FixedValues } from "./FixedValues";
import { Places } from "./Places";

export default function ValuesSection(): ReactNode {
  const hasPlaces = useToolset().profile.fields.includes("http_binding");
  return (
    <Section title={t(hasPlaces ? "http-values" : "http-values-fixed")}>
      {hasPlaces && <Places />}
      <FixedValues />
    </Section>
  );
}
