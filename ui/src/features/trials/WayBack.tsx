import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Button, Callout, LinkButton, Row } from "../../components";
import { say, t } from "../../i18n";
import { useDraft } from "../../state";
import { focusField } from "../../state/form";
import { openTrials, useScreen } from "./state";
import styles from "./trials.module.css";

/** Heads the form of a tool that was opened from the Trials tab: why it was, and the way back. */
export function WayBack(): ReactNode {
  const { id, check, dirty, saving, save } = useDraft();
  const [{ mending, language, shown }] = useScreen();
  const isMended = mending !== null && mending.tool === id;
  const read = language ? `description.${language}` : check?.model_field;
  const field = isMended ? (mending.field ?? read) : undefined;
  const pointer = mending?.pointer;
  useEffect(() => {
    if (!field || focusField(field, pointer)) return;
    // The parameters are drawn after the rest of the form.
    const observer = new MutationObserver(() => focusField(field, pointer) && observer.disconnect());
    observer.observe(document.body, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, [field, pointer]);
  if (!isMended) return null;

  const { reason } = mending;
  const ofTrials = shown.type !== "try";
  async function saveAndReturn(): Promise<void> {
    if (await save()) openTrials(ofTrials ? "run" : undefined);
  }
  const actions = (
    <Row wrap gap={12} className={styles.wayBack}>
      <Button size="small" disabled={!dirty} busy={saving} onClick={saveAndReturn}>
        {t(ofTrials ? "trials-ui-save-and-run" : "trials-ui-save-and-return")}
      </Button>
      <LinkButton size="small" icon={ArrowLeft} onClick={() => openTrials()}>
        {t("trials-ui-back")}
      </LinkButton>
    </Row>
  );
  return (
    <>
      {reason && <Callout tone="accent">{say(reason)}</Callout>}
      {actions}
    </>
  );
}
