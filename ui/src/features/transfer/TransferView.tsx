import type { ReactNode } from "react";
import { Page, Segmented } from "../../components";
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
  const tabs = open && (
    <Segmented
      aria-label={t("transfer-direction")}
      value={tab}
      options={TABS.map((value) => ({ value, label: t(`transfer-${value}`) }))}
      onChange={(next) => useTransfer.setState({ tab: next })}
    />
  );
  return (
    <Page title={t("transfer-title")} description={t(`transfer-about-${tab}`)} actions={tabs}>
      {tab === "import" ? <ImportPane /> : <ExportPane />}
    </Page>
  );
}
