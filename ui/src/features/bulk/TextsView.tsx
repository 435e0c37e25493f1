import { CircleCheck, WandSparkles } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { type Language, type TextRow, useCommand } from "../../api";
import {
  Button,
  cx,
  Empty,
  Hint,
  Loaded,
  Loading,
  Page,
  Row,
  Segmented,
  TextArea,
  toast,
  VirtualList,
} from "../../components";
import { ConflictNotice, discardItem } from "../../forms/draftParts";
import { LANGUAGE_NAMES, t } from "../../i18n";
import { select, textsDraftAddress, usePlace, useToolset } from "../../state";
import { type DraftAddress, draftAt, restoreDraft, useHasEdits } from "../../state/edits";
import { useForm } from "../../state/form";
import { type Cells, cellKey, cellsOf, FIELDS } from "./cells";
import { originalTexts, toolOfConflict } from "./originalTexts";
import styles from "./texts.module.css";

type Filter = "missing" | "selected" | "all";

export default function TextsView(): ReactNode {
  const { id } = useToolset();
  const texts = useCommand("tool_texts", { toolset: id });
  const address = useMemo(() => textsDraftAddress(id), [id]);
  const restored = useHasEdits(address) !== undefined;
  useEffect(() => void restoreDraft(address).catch(toast.error), [address]);
  return (
    <Loaded query={texts}>{(rows) => (restored ? <TextsTable rows={rows} address={address} /> : <Loading />)}</Loaded>
  );
}

function TextsTable({ rows, address }: { rows: TextRow[]; address: DraftAddress }): ReactNode {
  const { id: toolsetId, toolset, profile } = useToolset();
  const selected = usePlace((place) => place.viewArgument) as number[] | undefined;
  const [filter, setFilter] = useState<Filter>(selected ? "selected" : "missing");
  // Edits of a tool that is away on another branch keep what they began on, for when it is back.
  const here = useMemo(() => cellsOf(rows), [rows]);
  const saved = useMemo(() => ({ ...draftAt<Cells>(address).base, ...here }) as Cells, [address, here]);
  const [cells, editing] = useForm(address, saved, originalTexts(toolsetId, rows));
  const away = editing.changed.filter((key) => !(key in here)).length;
  const canSave = editing.changed.length > away;

  const groups = useMemo((): Record<Filter, TextRow[]> => {
    const picked = new Set(selected);
    return {
      missing: rows.filter(({ missing }) => missing.length > 0),
      selected: rows.filter(({ id }) => picked.has(id)),
      all: rows,
    };
  }, [rows, selected]);
  const shown = groups[filter];
  const filters: Filter[] = selected ? ["selected", "missing", "all"] : ["missing", "all"];
  const languages: Language[] = (profile.model_language ?? toolset.language) === "ru" ? ["ru", "en"] : ["en", "ru"];
  const untitled = shown.filter(({ id }) => !cells[cellKey(id, "title", "en")]);

  function suggestTitles(): void {
    editing.edit(Object.fromEntries(untitled.map((row) => [cellKey(row.id, "title", "en"), row.suggested_title])));
  }

  const actions = (
    <>
      {editing.dirty && <Button onClick={discardItem(editing).onSelect}>{t("bulk-discard")}</Button>}
      <Button variant="primary" disabled={!canSave} busy={editing.saving} onClick={editing.save}>
        {t("ui-save")}
      </Button>
    </>
  );
  return (
    <Page
      fill
      title={t("bulk-texts")}
      description={t("bulk-texts-about", { platform: profile.label })}
      actions={actions}
    >
      {editing.conflicts.open.length > 0 && (
        <div className={styles.conflicts}>
          <ConflictNotice conflicts={editing.conflicts} toolOf={(conflict) => toolOfConflict(rows, conflict)} />
        </div>
      )}
      {away > 0 && <Hint>{t("bulk-texts-away", { count: away })}</Hint>}
      <Row spread wrap>
        <Segmented
          aria-label={t("bulk-show")}
          value={filter}
          options={filters.map((value) => ({ value, label: t(`bulk-show-${value}`, { count: groups[value].length }) }))}
          onChange={setFilter}
        />
        {untitled.length > 0 && (
          <Button icon={WandSparkles} onClick={suggestTitles}>
            {t("bulk-suggest-titles")}
          </Button>
        )}
      </Row>
      {shown.length === 0 ? (
        <Empty
          icon={CircleCheck}
          title={t("bulk-texts-complete")}
          actions={
            rows.length > 1 && <Button onClick={() => select(rows.map(({ id }) => id))}>{t("bulk-edit-all")}</Button>
          }
        />
      ) : (
        <div className={styles.table}>
          <div className={cx(styles.row, styles.head)} aria-hidden>
            <span>{t("bulk-tool")}</span>
            {languages.map((language) => (
              <span key={language}>{LANGUAGE_NAMES[language]}</span>
            ))}
          </div>
          <VirtualList role="group" aria-label={t("bulk-texts")} count={shown.length} rowHeight={92} measure>
            {(index) => {
              const row = shown[index];
              return (
                row && <ToolTexts key={row.id} row={row} languages={languages} cells={cells} onEdit={editing.edit} />
              );
            }}
          </VirtualList>
        </div>
      )}
    </Page>
  );
}

interface ToolTextsProps {
  row: TextRow;
  languages: Language[];
  cells: Cells;
  onEdit: (patch: Cells) => void;
}

function ToolTexts({ row, languages, cells, onEdit }: ToolTextsProps): ReactNode {
  const fields = FIELDS.filter((field) => field !== "response_description" || row[field].en || row[field].ru);
  return (
    <div className={styles.row}>
      <code className={styles.name} style={{ gridRow: `span ${fields.length}` }}>
        {row.name}
      </code>
      {fields.flatMap((field) =>
        languages.map((language) => {
          const key = cellKey(row.id, field, language);
          const text = cells[key] ?? "";
          const name = t(`bulk-field-${field}`);
          const missing = row.missing.includes(`${field}.${language}`) && !text.trim();
          return (
            <TextArea
              key={key}
              rows={1}
              lang={language}
              className={cx(styles.cell, missing && styles.missing)}
              aria-label={`${row.name} · ${name} · ${LANGUAGE_NAMES[language]}`}
              aria-required={missing}
              placeholder={missing ? t("bulk-field-missing", { name }) : name}
              value={text}
              onChange={(typed) => onEdit({ [key]: field === "title" ? typed.replaceAll("\n", "") : typed })}
            />
          );
        }),
      )}
    </div>
  );
}
