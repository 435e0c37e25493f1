import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { Badge } from "../../components";
import { useDraft } from "../../state";

export function CaseCount(): ReactNode {
  const { id } = useDraft();
  const count = useCommand("tool", id === null ? null : { id }).data?.entry.cases.length;
  return count ? <Badge>{count}</Badge> : null;
}
