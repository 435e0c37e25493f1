import { Bot, Pencil, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { change, type ListedModel, useCommand } from "../../api";
import { Badge, Button, confirm, ErrorState, Findings, IconButton, Row, Section, toast } from "../../components";
import { t } from "../../i18n";
import styles from "./models.module.css";
import { editModel } from "./place";

export default function ModelsSection(): ReactNode {
  const { data, error } = useCommand("models", {});

  return (
    <Section name="models" title={t("models-ui-title")} description={t("models-ui-about")}>
      {data && data.models.length > 0 && (
        <ul className={styles.list}>
          {data.models.map((listed) => (
            <Line key={listed.model.id} listed={listed} isChosen={listed.model.id === data.chosen} />
          ))}
        </ul>
      )}
      <ErrorState error={error} />
      <Row>
        <Button icon={Plus} onClick={() => editModel("new")}>
          {t("models-ui-add")}
        </Button>
      </Row>
    </Section>
  );
}

interface LineProps {
  listed: ListedModel;
  isChosen: boolean;
}

function Line({ listed: { model, has_key, warning }, isChosen }: LineProps): ReactNode {
  const { id, label } = model;

  async function remove(): Promise<void> {
    const body = has_key && t("models-ui-delete-key");
    if (await confirm({ title: t("models-ui-delete-title", { label }), body, action: t("ui-delete"), danger: true })) {
      await change("delete_model", { id });
    }
  }

  return (
    <li>
      <Bot aria-hidden />
      <div className={styles.texts}>
        <Row>
          <strong className="truncate">{label}</strong>
          {isChosen && <Badge tone="accent">{t("models-ui-chosen")}</Badge>}
          {!has_key && <Badge>{t("models-ui-no-key")}</Badge>}
        </Row>
        <code className="muted truncate">
          {model.name} · {model.base_url}
        </code>
        <Findings compact findings={warning ? [warning] : []} />
      </div>
      <IconButton icon={Pencil} label={t("models-ui-edit", { label })} onClick={() => editModel(model)} />
      <IconButton icon={Trash2} label={t("models-ui-delete", { label })} onClick={() => remove().catch(toast.error)} />
    </li>
  );
}
