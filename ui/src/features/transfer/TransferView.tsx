import type { ReactNode } from "react";
import { Page, Stack, Tabs } from "../../components";
import { t } from "../../i18n";
import { useOptionalToolset } from "../../state";
import { ExportPane } from "./ExportPane";
import { ImportPane } from "./ImportPane";
import { type TransferTab, useTransfer } from "./store";

const TABS: readonly TransferTab[] = ["import", "export"];

export default function TransferView(): ReactNode {
  const open = useOptionalToolset();
  const chosen = useTransfer((transfer) => transfer.tab);
  const tab = open ? chosen : "import";
  return (
    <Page title={t("transfer-title")} description={t(`transfer-about-${tab}`)}>
      {open ? (
        <Tabs
          label={t("transfer-direction")}
          value={tab}
          tabs={TABS.map((id) => ({ id, label: t(`transfer-${id}`) }))}
          onChange={(next) => useTransfer.setState({ tab: next })}
        >
          <Stack gap={24}>{tab === "import" ? <ImportPane /> : <ExportPane />}</Stack>
        </Tabs>
      ) : (
        <ImportPane />
      )}
    </Page>
  );
}
