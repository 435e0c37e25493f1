import { Bot, ChevronDown, Plus, Settings } from "lucide-react";
import type { ReactNode } from "react";
import { change, type Language, type ListedModel, type Models, useCommand } from "../../api";
import { Button, cx, Findings, LinkButton, Menu, toast } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import styles from "./models.module.css";
import { OfferFindings } from "./OfferFindings";
import { editModel, openModelSettings } from "./place";

function chosenOf({ models, chosen }: Models): ListedModel | null {
  return models.find(({ model }) => model.id === chosen) ?? null;
}

/** Null where there is none, or it has been deleted. Undefined while that is not known. */
export function useChosenModel(): ListedModel | null | undefined {
  const { data } = useCommand("models", {});
  return data && chosenOf(data);
}

export function ModelPicker(): ReactNode {
  const { data } = useCommand("models", {});
  if (!data) return null;
  if (data.models.length === 0) {
    return (
      <Button icon={Plus} onClick={() => editModel("new")}>
        {t("models-ui-add")}
      </Button>
    );
  }
  const chosen = chosenOf(data)?.model;
  const choices = data.models.map(({ model: { id, label, name } }) => ({
    label,
    checked: id === chosen?.id,
    aside: name !== label && <span className={cx("muted small truncate", styles.aside)}>{name}</span>,
    onSelect: () => change("choose_model", { id }).catch(toast.error),
  }));
  return (
    <Menu
      trigger={
        <Button icon={Bot} className={styles.picker} title={t("models-ui-choose")}>
          <span className="truncate">{chosen?.label ?? t("models-ui-choose")}</span>
          <ChevronDown aria-hidden />
        </Button>
      }
      items={[...choices, "separator", { label: t("models-ui-manage"), icon: Settings, onSelect: openModelSettings }]}
    />
  );
}

export function whatGoesTo({ origin, is_local }: ListedModel): string {
  return t(is_local ? "models-ui-goes-local" : "models-ui-goes", { origin });
}

/** The counts come a moment later, since the tokenizer loads on first use. */
function Load({ to: { origin, is_local }, language }: { to: ListedModel; language: Language | null }): ReactNode {
  const cost = useCommand("toolset_cost", { toolset: useToolset().id, language }).data;
  const what = cost
    ? t("models-ui-load", { count: cost.tools.length, tokens: t("cost-about", { count: cost.tokens }) })
    : t("models-ui-load-uncounted");
  return <p className="muted small">{t(is_local ? "models-ui-sends-local" : "models-ui-sends", { what, origin })}</p>;
}

/** What Try sends and where to, or why it can send nothing. */
export function WhatGoesWhere({ language = null }: { language?: Language | null }): ReactNode {
  const { data } = useCommand("models", {});
  const chosen = data && chosenOf(data);
  if (!data || !chosen) {
    const isEmpty = data?.models.length === 0;
    return (
      <p className="muted small">
        {data ? t(isEmpty ? "models-ui-none" : "models-ui-gone") : "\u00a0"}{" "}
        {isEmpty && <LinkButton onClick={() => editModel("new")}>{t("models-ui-add")}</LinkButton>}
      </p>
    );
  }
  return (
    <>
      <Load to={chosen} language={language} />
      <Findings
        compact
        findings={chosen.warning ? [chosen.warning] : []}
        action={() => (
          <LinkButton onClick={() => editModel(chosen.model)}>
            {t("models-ui-edit", { label: chosen.model.label })}
          </LinkButton>
        )}
      />
      <OfferFindings model={chosen.model} language={language} />
    </>
  );
}
