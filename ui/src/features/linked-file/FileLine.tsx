import { CircleAlert, Copy, FileSymlink, ShieldQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { copyText } from "../../api";
import { Button, Callout, cx, LinkButton, Menu, toast } from "../../components";
import { say, t } from "../../i18n";
import { usePaletteCommand } from "../../state";
import line from "../sync/SourceLine.module.css";
import styles from "./linked.module.css";
import { fileName, linkItem, sayOf, showDialog, startLinking, useLinkedFile } from "./linking";

const review = (): void => showDialog({ type: "waiting" });

/** Which file the toolset is. Its height is the same in every state, so nothing under it moves. */
export function FileLine(): ReactNode {
  const file = useLinkedFile();
  const unlinking = linkItem(file);
  const waits = Boolean(file?.waiting.length);
  usePaletteCommand(
    { id: "unlink-file", label: "linkfile-unlink", icon: unlinking.icon, run: unlinking.onSelect },
    Boolean(file),
  );
  usePaletteCommand({ id: "review-file", label: "linkfile-review-command", icon: ShieldQuestion, run: review }, waits);
  if (!file) return null;

  const Icon = file.problem ? CircleAlert : FileSymlink;
  const name = (
    <button type="button" className={cx(line.name, file.problem && styles.broken)} title={file.path}>
      <Icon aria-hidden />
      <span className="truncate">{fileName(file)}</span>
    </button>
  );
  const items = [
    { label: t("linkfile-copy-path"), icon: Copy, onSelect: () => copyText(file.path).catch(toast.error) },
    { label: t("linkfile-link-other"), icon: FileSymlink, onSelect: startLinking },
    unlinking,
  ];
  return (
    <div className={line.line} data-file-line>
      <Menu align="start" trigger={name} items={items} />
      {!file.problem && <span className="muted small">{t("linkfile-state")}</span>}
    </div>
  );
}

/** Under the tool list, where it is seen from every screen and pushes nothing aside. */
export function FileNotice(): ReactNode {
  const file = useLinkedFile();
  if (!file || (!file.problem && file.waiting.length === 0)) return null;
  const action = (
    <Button size="small" onClick={review}>
      {t("linkfile-review")}
    </Button>
  );
  const relink = file.problem?.code === "linked-missing" && (
    <LinkButton size="small" onClick={startLinking}>
      {t("linkfile-link")}
    </LinkButton>
  );
  return (
    <div className={styles.notice} role="status" data-file-notice>
      {file.problem && (
        <Callout tone="danger" title={t("linkfile-last-good")} actions={relink}>
          <span className={styles.problem} title={say(file.problem)}>
            {sayOf(file, file.problem)}
          </span>
        </Callout>
      )}
      {file.waiting.length > 0 && (
        <Callout tone="warning" title={t("linkfile-waiting", { count: file.waiting.length })} actions={action} />
      )}
    </div>
  );
}
