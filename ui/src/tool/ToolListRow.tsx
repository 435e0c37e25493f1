import type { MouseEvent, ReactNode } from "react";
import type { ToolBadges, ToolRow } from "../api";
import { Badge, cx, Method } from "../components";
import { localText, t } from "../i18n";
import { toolDraftAddress, useToolset } from "../state";
import { useHasEdits } from "../state/edits";
import styles from "./ToolList.module.css";

interface Props {
  row: ToolRow;
  position: number;
  total: number;
  badges: ToolBadges | undefined;
  selected: boolean;
  /** The keyboard is on it. */
  active: boolean;
  /** The vault holds a draft of it. */
  hasNote: boolean;
  retrying: boolean;
  onClick: (event: MouseEvent) => void;
  onPointerEnter: () => void;
  onContextMenu: (event: MouseEvent) => void;
}

export function ToolListRow({
  row,
  position,
  total,
  badges,
  selected,
  active,
  hasNote,
  retrying,
  ...handlers
}: Props): ReactNode {
  const { id: toolset, profile } = useToolset();
  const hasMethods = profile.fields.includes("http_binding");
  const unsaved = useHasEdits(toolDraftAddress(toolset, row.id)) ?? hasNote;
  const title = localText(row.title);
  const problems = badges?.problems ?? 0;
  // Beside a method it would leave the name too little room, so there it goes below, unless something else is to be said.
  const secret = badges?.secret && !badges.secret_unreadable && (
    <Badge tone="success">{t(`tools-badge-${badges.secret.type}`)}</Badge>
  );
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list has the focus and takes the keys.
    <div
      id={`tool-row-${row.id}`}
      role="option"
      aria-selected={selected}
      aria-posinset={position}
      aria-setsize={total}
      title={[row.name, title].join("\n").trim()}
      className={cx(styles.row, hasMethods && styles.withMethod, selected && styles.selected, active && styles.active)}
      {...handlers}
    >
      <div className={styles.line}>
        <code className={cx("truncate", !row.enabled && "muted")}>{row.name}</code>
        {unsaved && <span className={styles.unsaved} role="img" aria-label={t("draft-unsaved")} />}
        {badges?.secret_unreadable && <Badge tone="danger">{t("tools-badge-unreadable")}</Badge>}
        {!hasMethods && secret}
      </div>
      <div className={styles.line}>
        <span className="truncate muted">{title}</span>
        {hasMethods && problems === 0 && row.enabled && secret}
        {retrying && <Badge tone="warning">{t("tools-badge-retrying")}</Badge>}
        {problems > 0 && <Badge tone="danger">{t("tools-badge-problems", { count: problems })}</Badge>}
        {!row.enabled && <Badge>{t("tools-badge-disabled")}</Badge>}
      </div>
      {badges?.method && <Method name={badges.method} />}
    </div>
  );
}
