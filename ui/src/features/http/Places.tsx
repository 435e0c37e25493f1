import { type ReactNode, useState } from "react";
import { type ArgumentPlace, type HttpPlace, type Placement, useCommand, useDebounced } from "../../api";
import { Checkbox, ErrorState, Findings, LinkButton, Row, Select, Table, TextInput } from "../../components";
import { t } from "../../i18n";
import { useDraft } from "../../state";
import { useBinding } from "./binding";
import styles from "./http.module.css";

const PLACES: HttpPlace[] = ["query", "header", "cookie", "body", "whole_body"];
const ROWS_AT_ONCE = 40;

/** Where each parameter goes in the request. */
export function Places(): ReactNode {
  const { binding, change, findingsAt } = useBinding();
  const { url, input_schema: schema } = useDebounced(useDraft().tool);
  const places = useCommand("http_places", { binding, url, schema }, { pure: true, keepPrevious: true });
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const rows = places.data ?? [];
  if (rows.length === 0) return <ErrorState error={places.error} />;

  const listed = new Map(Object.entries(binding.arguments ?? {}));
  function move(row: ArgumentPlace, placement: Placement): void {
    const isDefault = placement.place === row.default_place && Object.keys(placement).length === 1;
    if (isDefault) listed.delete(row.argument);
    else listed.set(row.argument, placement);
    change({ arguments: Object.fromEntries(listed) });
  }

  return (
    <>
      <Table className={styles.places} data-field="http.arguments">
        <thead>
          <tr>
            <th>{t("http-parameter")}</th>
            <th>{t("http-place")}</th>
            <th>{t("http-wire-name")}</th>
          </tr>
        </thead>
        {rows.slice(0, shown).map((row) => (
          <PlaceRows
            key={row.argument}
            row={row}
            // What was just typed is ahead of the engine's answer.
            wireName={listed.get(row.argument)?.name ?? ""}
            onChange={(placement) => move(row, placement)}
          />
        ))}
      </Table>
      {rows.length > shown && (
        <LinkButton onClick={() => setShown(shown + ROWS_AT_ONCE * 4)}>
          {t("ui-show-more", { count: rows.length - shown })}
        </LinkButton>
      )}
      <Findings findings={findingsAt("arguments")} compact />
    </>
  );
}

interface RowProps {
  row: ArgumentPlace;
  wireName: string;
  onChange: (placement: Placement) => void;
}

function PlaceRows({ row, wireName, onChange }: RowProps): ReactNode {
  const { argument } = row;
  const { name: _name, ...placement } = row.placement;
  const inUrl = placement.place === "path";
  const set = (next: Placement, name = wireName): void => onChange(name ? { ...next, name } : next);
  return (
    <tbody>
      <tr>
        <td>
          <code>{argument}</code>
        </td>
        <td>
          {inUrl ? (
            <span className={styles.settled}>{t("http-place-path")}</span>
          ) : (
            <Select
              quiet
              aria-label={t("http-place-of", { argument })}
              value={placement.place}
              options={PLACES.map((value) => ({ value, label: t(`http-place-${value}`) }))}
              onChange={(place) => set({ place })}
            />
          )}
        </td>
        <td>
          {!inUrl && placement.place !== "whole_body" && (
            <TextInput
              code
              quiet
              aria-label={t("http-wire-name-of", { argument })}
              placeholder={argument}
              value={wireName}
              onChange={(name) => set(placement, name)}
            />
          )}
        </td>
      </tr>
      {row.styles.length > 0 && (
        <tr>
          <td />
          <td colSpan={2}>
            <Row wrap>
              <Select
                quiet
                aria-label={t("http-style-of", { argument })}
                value={row.style}
                options={row.styles.map((value) => ({ value, label: t(`http-style-${value}`) }))}
                onChange={(style) => set({ place: placement.place, style })}
              />
              {row.style !== "json" && row.style !== "deepObject" && (
                <Checkbox
                  label={t("http-explode")}
                  aria-label={t("http-explode-of", { argument })}
                  checked={row.explode}
                  onChange={(explode) => set({ ...placement, explode })}
                />
              )}
              <code className={styles.sample}>{row.sample}</code>
            </Row>
          </td>
        </tr>
      )}
    </tbody>
  );
}
