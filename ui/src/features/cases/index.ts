import { ListChecks } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { CaseCount } from "./CaseCount";
import { caseActions, ProposedCase } from "./proposal";

export const feature: Feature = {
  toolTabs: [
    {
      id: "cases",
      label: "cases-title",
      order: 10,
      needsSaved: true,
      badge: CaseCount,
      component: lazy(() => import("./CasesTab")),
    },
  ],
  views: [
    { id: "cases", label: "cases-all-title", icon: ListChecks, order: 15, component: lazy(() => import("./AllCases")) },
  ],
  valueActions: [{ id: "cases", order: 10, of: ({ run, tool }) => caseActions(run, tool) }],
  overlays: [{ id: "proposed-case", order: 20, component: ProposedCase }],
  runActions: [{ id: "save-as-case", order: 10, component: lazy(() => import("./SaveAsCase")) }],
};
