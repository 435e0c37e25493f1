import type { Feature } from "../../registry";
import { OpenQuestion } from "./later";
import { TestPanel } from "./TestPanel";
import { readToolArguments } from "./ToolArguments";

export { basisOf, type Calls, useIsOutdated } from "./basis";
export { DeliveryControls, NextAttempt, useCountdown } from "./delivery";
export { DestinationPicker, destinationKey, destinationName, useDestination } from "./destination";
export { lacksValues } from "./hiddenValues";
export { useHistoryId } from "./historyId";
export { InstanceField, instanceName } from "./instance";
export { RunView } from "./later";
export { useCallInputs } from "./remembered";
export { useReopening } from "./reopening";
export { panelKey, useIsLatestRun } from "./sending";
export { ShownRunContext, useShownRun } from "./shownRun";
export { ExchangeBadge, RunBadge } from "./status";
export { useStoredRun } from "./storedRun";

export const feature: Feature = {
  testPanel: TestPanel,
  toolReaders: [readToolArguments],
  overlays: [{ id: "questions", order: 10, component: OpenQuestion }],
};
