import { type Destination, type ListenerStatus, useCommand } from "../../api";
import { useToolset } from "../../state";
import { useRemembered } from "../call/remembered";

/** What the user last chose. Nothing starts from it by itself. */
interface Choices {
  port: string;
  /** Null to only record. */
  passTo: Destination | null;
}

export interface Listener extends Choices {
  /** Also of one that has stopped by itself. */
  status: ListenerStatus | undefined;
  /** Undefined while the typed port is not one. */
  portNumber: number | undefined;
  /** The handler that the tools' own URLs name, if they name one. */
  ownHandler: string | null;
  loaded: boolean;
  choose: (patch: Partial<Choices>) => void;
}

const AT_FIRST: Choices = { port: "4040", passTo: { type: "own" } };

export function useListener(): Listener {
  const { id } = useToolset();
  const { value, loaded, edit } = useRemembered({ scope: { type: "toolset", id }, key: "listener" }, AT_FIRST);
  const listeners = useCommand("listeners", {}).data;
  const status = listeners?.find(({ toolset }) => toolset === id);
  const typed = /^\d+$/.test(value.port.trim()) ? Number(value.port) : 0;
  const portNumber = status?.listening ? status.port : typed > 0 && typed < 65536 ? typed : undefined;
  const own = useCommand("own_handler", { toolset: id, port: portNumber ?? 0 }, { keepPrevious: true });
  const passTo = status?.listening ? status.pass_to : value.passTo;
  return {
    status,
    port: value.port,
    portNumber,
    passTo: passTo?.type === "own" && !own.data ? null : passTo,
    ownHandler: own.data ?? null,
    loaded: loaded && listeners !== undefined && !own.isLoading,
    choose: edit,
  };
}
