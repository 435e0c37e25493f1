import type { ReactNode } from "react";
import { lazy } from "../../components";
import { useModelEditor } from "./place";

const ModelDialog = lazy(() => import("./ModelDialog"));

export function ModelEditor(): ReactNode {
  const open = useModelEditor((editor) => editor.open);
  return open && <ModelDialog saved={open === "new" ? null : open} />;
}
