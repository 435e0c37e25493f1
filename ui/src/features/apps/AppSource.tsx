import type { ReactNode } from "react";
import type { AppResource } from "../../api";
import { Hint } from "../../components";
import { t } from "../../i18n";
import { TextCard } from "../reply/TextCard";

export function AppSource({ resource: { html, origins } }: { resource: AppResource }): ReactNode {
  return (
    <>
      <TextCard title={t("apps-html")} text={html} exact />
      <Hint>{origins.length > 0 ? t("apps-origins", { origins: origins.join(", ") }) : t("apps-no-origins")}</Hint>
    </>
  );
}
