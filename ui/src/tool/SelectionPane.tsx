import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../api";
import { Button, Page, Row, Section, Steady, toast } from "../components";
import { t } from "../i18n";
import { contributions } from "../registry";
import { Parts } from "../shell/Parts";
import { select, usePlace, useToolset } from "../state";
import { deleteTools } from "./actions";
import { nameTools } from "./names";

export default function SelectionPane(): ReactNode {
  const ids = [...usePlace((place) => place.selection)];
  const names = useQuery({
    queryKey: ["tool-names", ids],
    queryFn: () => nameTools(ids),
    placeholderData: keepPreviousData,
  });
  const onSuccess = (): void => toast(t("draft-saved"));
  const enabling = useAction("set_enabled", { onSuccess, onError: toast.error });
  return (
    <Page
      title={t("tools-selected", { count: ids.length })}
      description={names.data}
      actions={<Button onClick={() => select([])}>{t("tools-clear-selection")}</Button>}
    >
      <Section title={t("tools-selection-actions")}>
        <Row wrap>
          <Button disabled={enabling.pending} onClick={() => enabling.run({ ids, enabled: true })}>
            {t("tools-enable")}
          </Button>
          <Button disabled={enabling.pending} onClick={() => enabling.run({ ids, enabled: false })}>
            {t("tools-disable")}
          </Button>
          <Button icon={Trash2} onClick={() => deleteTools(ids).catch(toast.error)}>
            {t("ui-delete")}
          </Button>
        </Row>
      </Section>
      <Steady>
        <Parts parts={contributions("selectionSections", useToolset().profile)} />
      </Steady>
    </Page>
  );
}
