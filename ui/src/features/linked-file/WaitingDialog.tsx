import { type ReactNode, useEffect, useState } from "react";
import { useAction } from "../../api";
import { Badge, Button, Card, Checkbox, Dialog, ErrorState, Hint, LinkButton, MaskedText } from "../../components";
import { say, t } from "../../i18n";
import styles from "./linked.module.css";
import { fileName, showDialog, useLinkedFile } from "./linking";

const CHANGES_AT_ONCE = 30;

const close = (): void => showDialog(null);

/** A tick is for one change with its values, so what the file says after it is not agreed to. Enter agrees to nothing. */
export default function WaitingDialog(): ReactNode {
  const file = useLinkedFile();
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [shown, setShown] = useState(CHANGES_AT_ONCE);
  const accept = useAction("accept_file_changes", { onSuccess: close });
  useEffect(() => {
    if (file === null) close();
  }, [file]);
  if (!file) return null;

  const { waiting } = file;
  const all = waiting.map(({ key }) => key);
  const keys = all.filter((key) => ticked.has(key));
  const tick = (key: string, on: boolean): void =>
    setTicked(new Set(on ? [...keys, key] : keys.filter((other) => other !== key)));
  const hasAll = keys.length === all.length;
  const tickAll = all.length > 1 && (
    <LinkButton onClick={() => setTicked(new Set(hasAll ? [] : all))}>
      {t(hasAll ? "linkfile-tick-none" : "linkfile-tick-all", { count: all.length })}
    </LinkButton>
  );
  return (
    <Dialog
      title={t("linkfile-waiting-title")}
      description={t(all.length > 0 ? "linkfile-waiting-about" : "linkfile-waiting-none")}
      size="wide"
      onClose={close}
      footer={
        <>
          <Button onClick={close}>{t("linkfile-later")}</Button>
          <Button
            variant="primary"
            disabled={keys.length === 0}
            busy={accept.pending}
            onClick={() => accept.run({ toolset: file.toolset, keys })}
          >
            {t("linkfile-accept", { count: keys.length })}
          </Button>
        </>
      }
    >
      {all.length > 0 && (
        // A tick is no typed input, so closing the dialog does not ask about it.
        <Card title={fileName(file)} actions={tickAll} onInput={keepInside} onChange={keepInside}>
          {waiting.slice(0, shown).map(({ key, kind, message }) => (
            <Checkbox
              key={key}
              className={styles.change}
              checked={ticked.has(key)}
              onChange={(on) => tick(key, on)}
              label={
                <>
                  <Badge tone="danger">{t(`linkfile-kind-${kind}`)}</Badge> <MaskedText text={say(message)} />
                </>
              }
            />
          ))}
          {all.length > shown && (
            <LinkButton onClick={() => setShown(shown * 5)}>
              {t("ui-show-more", { count: all.length - shown })}
            </LinkButton>
          )}
        </Card>
      )}
      {all.length > 0 && <Hint>{t("linkfile-waiting-hint")}</Hint>}
      <ErrorState error={accept.error} />
    </Dialog>
  );
}

function keepInside(event: { stopPropagation: () => void }): void {
  event.stopPropagation();
}
