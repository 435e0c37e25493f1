import type { ReactNode } from "react";
import { findingsIn } from "../../api";
import { Field, Section, Select } from "../../components";
import { t } from "../../i18n";
import { useToolsetDraft } from "../../state";
import { LearnLink } from "./LearnLink";

/** For a platform whose own sources write its request in several ways. */
export default function VariantSection(): ReactNode {
  const { toolset, profile, findings, edit } = useToolsetDraft();
  const word = (name: string): string => t(`envelope-variant-${name}-${profile.id}`);
  return (
    <Section title={t("envelope-request")} description={word("about")} actions={<LearnLink />}>
      <Field
        label={t("form-envelope_variant")}
        name="envelope_variant"
        findings={findingsIn(findings, "envelope_variant")}
      >
        <Select
          value={toolset.envelope_variant}
          options={["", ...profile.variants].map((value) => ({ value, label: word(value || "assumed") }))}
          onChange={(envelope_variant) => edit({ envelope_variant })}
        />
      </Field>
    </Section>
  );
}
