import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  parametersEditor: lazy(() => import("./ParametersSection")),
};
