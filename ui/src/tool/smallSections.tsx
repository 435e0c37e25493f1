import type { ReactNode } from "react";
import { Section } from "../components";
import { UnusedSecrets } from "../forms/UnusedSecrets";
import { optionalText, t } from "../i18n";
import { slot } from "../registry";
import { useDraft, useToolset } from "../state";
import styles from "./tool.module.css";

export function ParametersSection(): ReactNode {
  const Editor = slot("parametersEditor");
  return Editor && <Editor />;
}

export function UnusedSecretsSection(): ReactNode {
  const { id } = useDraft();
  return id !== null && <UnusedSecrets tool={id} />;
}

/** What the platform's own documentation says that a user must know, a line each. */
export function HelpSection(): ReactNode {
  const { id, label } = useToolset().profile;
  const lines = optionalText(`form-help-${id}`)?.split("\n");
  if (!lines) return null;
  return (
    <Section title={t("form-help", { platform: label })}>
      <ul className={styles.help}>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Section>
  );
}
