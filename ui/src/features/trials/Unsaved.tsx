import { type ReactNode, useState } from "react";
import { Button, Callout, ErrorState, LinkButton, Row, toast } from "../../components";
import { type UnsavedPlace, useUnsavedPlaces } from "../../forms/UnsavedEdits";
import { t } from "../../i18n";
import { showUnanswered } from "../../state/form";

/** A draft that cannot be saved as it stands is opened, since its form shows why. */
async function saveOrOpen({ save, open }: UnsavedPlace): Promise<boolean> {
  try {
    if (!save || (await save())) return true;
    showUnanswered();
  } catch (error) {
    toast.error(error);
  }
  open();
  return false;
}

/** The model gets the saved tools, so an edit that is not saved would seem to have had no effect. */
export function Unsaved(): ReactNode {
  const { places, error, reread } = useUnsavedPlaces();
  const [saving, setSaving] = useState(false);
  if (places.length === 0) return <ErrorState error={error} />;

  async function saveAll(): Promise<void> {
    setSaving(true);
    for (const place of places) if (!(await saveOrOpen(place))) break;
    await reread();
    setSaving(false);
  }

  const actions = (
    <Row wrap style={{ gap: "4px 12px" }}>
      {places.some(({ save }) => save) && (
        <Button size="small" busy={saving} onClick={saveAll}>
          {t("ui-save")}
        </Button>
      )}
      {places.map(({ name, open }) => (
        <LinkButton key={name} onClick={open}>
          {name}
        </LinkButton>
      ))}
    </Row>
  );
  return (
    <div data-unsaved-edits>
      <Callout tone="warning" actions={actions}>
        {t("trials-ui-unsaved")}
      </Callout>
    </div>
  );
}
