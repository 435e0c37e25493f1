import { ListChecks } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { CaseCount } from "./CaseCount";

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
  runActions: [{ id: "save-as-case", order: 10, component: lazy(() => import("./SaveAsCase")) }],
};
