import type { ReactNode } from "react";
import { type Button, LinkButton, toast } from "../../components";
import { t } from "../../i18n";
import { useShownRun } from "../call";
import { saveAsCase } from "./proposal";

/** Opens a new case that expects what the shown call got. In a batch it takes the first call. */
export default function SaveAsCase({ as: Trigger = LinkButton }: { as?: typeof Button }): ReactNode {
  const { run, tool } = useShownRun();
  if (run.calls.length === 0) return null;
  return <Trigger onClick={() => saveAsCase(run, tool).catch(toast.error)}>{t("cases-save-as")}</Trigger>;
}
