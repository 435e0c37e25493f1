import { type ReactNode, useState } from "react";
import { asFindings, isProblem, type Language, type Model, useCommand } from "../../api";
import { Findings, LinkButton } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import styles from "./models.module.css";

/** Where the request will differ from What the model sees, or why it cannot be made. */
export function OfferFindings({ model, language }: { model: Model; language: Language | null }): ReactNode {
  const { data = [], error } = useCommand("offer_findings", { toolset: useToolset().id, model: model.id, language });
  const [isOpen, setOpen] = useState(false);
  if (isProblem(error)) return <Findings compact findings={asFindings(error)} />;
  if (data.length === 0) return null;
  return (
    <>
      <p className="small">
        <LinkButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t("models-ui-findings", { count: data.length, api: t(`models-ui-api-${model.api}`) })}
        </LinkButton>
      </p>
      {isOpen && (
        <div className={styles.findings}>
          <Findings compact showTool findings={data} />
        </div>
      )}
    </>
  );
}
