import { lazy } from "../../components";
import type { Feature } from "../../registry";

export { editsSettled } from "../../state/jsonEdits";

export const ArgumentsEditor = lazy(() => import("./ArgumentsEditor"));

export const feature: Feature = { toolReaders: [ArgumentsEditor.preload] };
