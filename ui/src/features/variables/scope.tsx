import { createContext, type ReactNode, useContext } from "react";
import {
  type CommandArgs,
  type Destination,
  type Toolset,
  type ToolsetId,
  useCommand,
  type VariableInScope,
} from "../../api";
import { useToolset } from "../../state";
import { useDestination, useDestinationOf } from "../call/destination";

interface Props {
  /** In place of the open one. */
  toolset?: ToolsetId;
  /** The settings as they stand in their form. Without them, the saved ones. */
  settings?: Toolset;
  /** In place of the chosen one. */
  destination?: Destination;
  /** Only a case's arguments take names. Any others stand for what a model sends. */
  inCase?: boolean;
  children: ReactNode;
}

const ScopeContext = createContext<CommandArgs<"variables"> | null>(null);
const InCaseContext = createContext(false);

/** Makes the fields inside complete `{{name}}` and show its value. Outside one they are plain. */
export function VariableScope({ toolset, settings, destination, inCase = false, children }: Props): ReactNode {
  const open = useToolset();
  const id = toolset ?? open.id;
  const [[ofOpen], [ofOther]] = [useDestination(), useDestinationOf(id)];
  const chosen = id === open.id ? ofOpen : ofOther;
  const scope = { toolset: id, settings: settings ?? null, destination: destination ?? chosen, in_case: inCase };
  return (
    <ScopeContext value={scope}>
      <InCaseContext value={inCase}>{children}</InCaseContext>
    </ScopeContext>
  );
}

export function useInCase(): boolean {
  return useContext(InCaseContext);
}

/** Undefined outside a scope, and until they have been read. Nothing is read unless they are `wanted`. */
export function useVariables(wanted: boolean): VariableInScope[] | undefined {
  const scope = useContext(ScopeContext);
  const { data } = useCommand("variables", wanted ? scope : null, { keepPrevious: true });
  return wanted && scope ? data : undefined;
}
