import { prefetch } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

const ParametersSection = lazy(() => import("./ParametersSection"));

export const feature: Feature = {
  parametersEditor: ParametersSection,
  toolReaders: [
    ParametersSection.preload,
    ({ tool }) => prefetch("parameter_list", { schema: tool.input_schema }, { pure: true }),
  ],
};
