import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Menu } from "../components";
import { LANGUAGE_NAMES, LANGUAGES, language, t } from "../i18n";
import { contributions } from "../registry";
import { openView, useOptionalToolset, usePreferences } from "../state";
import { Parts } from "./Parts";
import styles from "./shell.module.css";

export function StatusBar(): ReactNode {
  const open = useOptionalToolset();
  return (
    <footer className={styles.status}>
      <div className={styles.statusItems}>
        <Parts parts={contributions("statusItems", open?.profile)} />
      </div>
      <Menu
        trigger={
          <button type="button" title={t("settings-language")}>
            {LANGUAGE_NAMES[language()]}
            <ChevronDown aria-hidden />
          </button>
        }
        items={LANGUAGES.map((choice) => ({
          label: LANGUAGE_NAMES[choice],
          checked: choice === language(),
          onSelect: () => usePreferences.setState({ language: choice }),
        }))}
      />
      <button type="button" onClick={() => openView("settings")}>
        {t("menu-settings")}
      </button>
    </footer>
  );
}
