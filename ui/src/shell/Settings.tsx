import { Keyboard } from "lucide-react";
import type { ReactNode } from "react";
import { Field, LinkButton, Page, Row, Section, Segmented } from "../components";
import { LANGUAGE_NAMES, LANGUAGES, t } from "../i18n";
import { contributions } from "../registry";
import { type Theme, useOptionalToolset, usePreferences } from "../state";
import { openDialog } from "./dialogs";
import { Parts } from "./Parts";

const THEMES: readonly Theme[] = ["system", "light", "dark"];

export default function Settings(): ReactNode {
  const preferences = usePreferences();
  const shortcuts = (
    <LinkButton icon={Keyboard} onClick={() => openDialog("shortcuts")}>
      {t("menu-shortcuts")}
    </LinkButton>
  );
  return (
    <Page settings="settings" title={t("menu-settings")} actions={shortcuts}>
      <Section title={t("settings-appearance")}>
        <Row gap={24} wrap>
          <Field label={t("settings-language")}>
            <Segmented
              value={preferences.language}
              options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
              onChange={(language) => usePreferences.setState({ language })}
            />
          </Field>
          <Field label={t("settings-theme")}>
            <Segmented
              value={preferences.theme}
              options={THEMES.map((value) => ({ value, label: t(`settings-theme-${value}`) }))}
              onChange={(theme) => usePreferences.setState({ theme })}
            />
          </Field>
        </Row>
      </Section>
      <Parts parts={contributions("appSections", useOptionalToolset()?.profile)} />
    </Page>
  );
}
