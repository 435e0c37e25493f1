/** The parts that the first screen does not draw. Their code comes after it. */
import type { ReactNode } from "react";
import { useQuestion } from "../../api";
import { lazy } from "../../components";

export const RunView = lazy(() => import("./RunView"));

const Questions = lazy(() => import("./Questions"));

export function OpenQuestion(): ReactNode {
  return useQuestion() && <Questions />;
}
