import type { ReactNode } from "react";
import { type Linked, pickSavePath, useAction } from "../../api";
import { Button, Dialog, ErrorState, Hint, toast } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { fileName, pickToolsetFile, showDialog } from "./linking";
import { WhatGoesWhere, warningsOf } from "./WhatGoesWhere";

function finish(linked: Linked): void {
  const hasWarnings = warningsOf(linked).length > 0;
  showDialog(hasWarnings ? { type: "linked", linked } : null);
  if (!hasWarnings) toast(t("linkfile-linked", { name: fileName(linked.file) }));
}

export default function LinkDialog(): ReactNode {
  const { id, toolset } = useToolset();
  const link = useAction("link_to_file", { onSuccess: finish });
  const name = `${toolset.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.tooldesk.yaml`;

  async function linkTo(picking: Promise<string | null>): Promise<void> {
    const path = await picking;
    if (path !== null) await link.run({ toolset: id, path });
  }

  function close(): void {
    link.cancel();
    showDialog(null);
  }

  return (
    <Dialog
      title={t("linkfile-link-title", { name: toolset.name })}
      description={t("linkfile-about")}
      onClose={close}
      footer={
        <>
          <Button disabled={link.pending} onClick={() => linkTo(pickToolsetFile())}>
            {t("linkfile-choose")}
          </Button>
          <Button
            variant="primary"
            busy={link.pending}
            onClick={() => linkTo(pickSavePath({ title: t("linkfile-create-title"), name }))}
          >
            {t("linkfile-create")}
          </Button>
        </>
      }
    >
      <WhatGoesWhere />
      <Hint>{t("linkfile-existing-hint")}</Hint>
      <ErrorState error={link.error} />
    </Dialog>
  );
}
