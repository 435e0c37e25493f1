import type { ReactNode } from "react";
import { lazy } from "../../components";
import { useOptionalToolset } from "../../state";
import { useOpenDialog } from "./linking";

const LinkDialog = lazy(() => import("./LinkDialog"));
const LinkedDialog = lazy(() => import("./LinkedDialog"));
const WaitingDialog = lazy(() => import("./WaitingDialog"));

export function LinkedFileDialogs(): ReactNode {
  const open = useOpenDialog((state) => state.open);
  const toolset = useOptionalToolset();
  if (!open || !toolset) return null;
  if (open.type === "linked") return <LinkedDialog linked={open.linked} />;
  return open.type === "link" ? <LinkDialog key={toolset.id} /> : <WaitingDialog key={toolset.id} />;
}
