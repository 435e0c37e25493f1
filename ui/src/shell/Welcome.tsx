import { ArchiveRestore, FileInput, FolderOpen, type LucideIcon, Play, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import icon from "../../../icons/icon.svg";
import { isCancelled } from "../api";
import { cx, ErrorState, Scroll, Spinner } from "../components";
import { openToolsetFile } from "../features/linked-file/linking";
import { openVaultDialog } from "../features/vault/dialogs";
import { t } from "../i18n";
import { openView, useProfiles } from "../state";
import { startDemo } from "./actions";
import { openDialog } from "./dialogs";
import styles from "./Welcome.module.css";

interface ChoiceProps {
  id: string;
  icon: LucideIcon;
  main?: boolean;
  busy?: boolean;
  onClick: () => void;
}

function Choice({ id, icon: Icon, main, busy, onClick }: ChoiceProps): ReactNode {
  return (
    <button type="button" className={cx(styles.choice, main && styles.main)} disabled={busy} onClick={onClick}>
      <span className={styles.emblem}>{busy ? <Spinner /> : <Icon aria-hidden />}</span>
      <span>
        <strong>{t(`welcome-${id}`)}</strong>
        <span className="muted">{t(`welcome-${id}-about`)}</span>
      </span>
    </button>
  );
}

export default function Welcome(): ReactNode {
  const [demo, setDemo] = useState<{ starting?: boolean; error?: unknown }>({});
  const [file, setFile] = useState<{ opening?: boolean; error?: unknown }>({});
  const platforms = useProfiles().map((profile) => profile.label);

  function tryDemo(): void {
    setDemo({ starting: true });
    startDemo().catch((error: unknown) => setDemo({ error }));
  }

  function openFile(): void {
    setFile({ opening: true });
    openToolsetFile().then(
      () => setFile({}),
      (error: unknown) => setFile(isCancelled(error) ? {} : { error }),
    );
  }

  return (
    <Scroll className={styles.screen} tabIndex={-1}>
      <div className={styles.welcome}>
        <header>
          <img src={icon} alt="" width={56} height={56} />
          <h1>Tooldesk</h1>
          <p className="muted">{t("welcome-pitch")}</p>
        </header>
        <Choice id="demo" icon={Play} main busy={demo.starting} onClick={tryDemo} />
        <ErrorState error={demo.error} />
        <Choice id="new" icon={Plus} onClick={() => openDialog("new-toolset")} />
        <Choice id="import" icon={FileInput} onClick={() => openView("import")} />
        <Choice id="open" icon={FolderOpen} busy={file.opening} onClick={openFile} />
        <Choice id="restore" icon={ArchiveRestore} onClick={() => openVaultDialog("restore")} />
        <ErrorState error={file.error} />
        <footer className="muted small">
          <p>{platforms.join(" · ")}</p>
          <p>{t("welcome-private")}</p>
        </footer>
      </div>
    </Scroll>
  );
}
