import type { ReactNode } from "react";
import type { Linked } from "../../api";
import { Button, Dialog, Findings } from "../../components";
import { t } from "../../i18n";
import { fileName, showDialog } from "./linking";
import { WhatGoesWhere, warningsOf } from "./WhatGoesWhere";

const close = (): void => showDialog(null);

export default function LinkedDialog({ linked }: { linked: Linked }): ReactNode {
  return (
    <Dialog
      title={t("linkfile-linked-title", { toolset: linked.name, name: fileName(linked.file) })}
      description={t("linkfile-about")}
      onClose={close}
      onSubmit={close}
      footer={
        <Button type="submit" variant="primary">
          {t("linkfile-done")}
        </Button>
      }
    >
      <WhatGoesWhere />
      <Findings showTool findings={warningsOf(linked)} />
    </Dialog>
  );
}
