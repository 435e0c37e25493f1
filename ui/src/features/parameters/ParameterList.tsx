import { replaceEqualDeep } from "@tanstack/react-query";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { errorText, type Finding, findingsIn, type ParameterRow } from "../../api";
import { Button, Callout, Findings, Hint } from "../../components";
import { t } from "../../i18n";
import { useDraft, useToolset } from "../../state";
import { byNearestPointer } from "../arguments/findings";
import { type ListActions, ListContext, type ShownRow } from "./context";
import styles from "./list.module.css";
import { useListEdits } from "./listEdits";
import { Rows, Unshown } from "./Rows";

function pointersIn(rows: readonly ParameterRow[]): string[] {
  return rows.flatMap((row) => [row.pointer, ...pointersIn(row.children ?? [])]);
}

/** An empty description asks for one by itself, and a syntax error replaces the whole list. */
function isWorthShowing({ message }: Finding): boolean {
  return message.code !== "lint-no-parameter-description" && !message.code.startsWith("json-");
}

export function ParameterList({ onShowSchema }: { onShowSchema: () => void }): ReactNode {
  const { tool, findings } = useDraft();
  const { profile } = useToolset();
  const { view, error, send, startRenaming, foresee } = useListEdits();

  const showSchema = useRef(onShowSchema);
  const actions = useMemo<ListActions>(
    () => ({
      scalarsOnly: profile.parameter_types === "scalars",
      change: (path, change, key) => send({ path, change }, key && `${path}/${key}`),
      startRenaming,
      foresee: (path, change) => foresee({ path, change }),
      showSchema: () => showSchema.current(),
    }),
    [send, startRenaming, foresee, profile.parameter_types],
  );

  const placed = byNearestPointer(
    findingsIn(findings, "input_schema").filter(isWorthShowing),
    new Set(pointersIn(view?.rows ?? [])),
  );
  const shown = (row: ParameterRow): ShownRow => ({
    ...row,
    findings: placed.get(row.pointer) ?? [],
    children: row.children?.map(shown) ?? null,
  });
  const drawn = useRef<ShownRow[]>([]);
  const rows = replaceEqualDeep(drawn.current, view?.rows.map(shown) ?? []);
  useEffect(() => {
    drawn.current = rows;
  });

  if (error) {
    const mend = (
      <Button size="small" onClick={onShowSchema}>
        {t("parameters-mend")}
      </Button>
    );
    return (
      <Callout tone="danger" title={t("parameters-no-list")} actions={mend}>
        {errorText(error)}
      </Callout>
    );
  }
  if (!view) return null;
  return (
    <ListContext value={actions}>
      <fieldset className={styles.list} disabled={tool.synced} aria-label={t("parameters-title")}>
        {rows.length === 0 ? (
          <Hint>{t("parameters-none")}</Hint>
        ) : (
          <div className={styles.header} aria-hidden>
            <span className={styles.name}>{t("parameters-name")}</span>
            <span className={styles.kind}>{t("parameters-type")}</span>
            <span className={styles.description}>{t("parameters-description")}</span>
            <span className={styles.required}>{t("parameters-required")}</span>
          </div>
        )}
        <Rows rows={rows} path="" />
        <Unshown keywords={view.unshown} />
        <Findings findings={placed.get("") ?? []} compact />
      </fieldset>
    </ListContext>
  );
}
