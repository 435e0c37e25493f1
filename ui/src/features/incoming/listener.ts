import { type Destination, type ListenerStatus, useCommand } from "../../api";
import { PORTS, wholeNumber } from "../../components";
import { useToolset } from "../../state";
import { useRemembered } from "../call/remembered";

/** What the user last chose. Nothing starts from it by itself. */
interface Choices {
  port: number;
  /** Null to only record. */
  passTo: Destination | null;
}

export interface Listener extends Choices {
  /** Also of one that has stopped by itself. */
  status: ListenerStatus | undefined;
  /** The handler that the tools' own URLs name, if they name one. */
  ownHandler: string | null;
  loaded: boolean;
  choose: (patch: Partial<Choices>) => void;
}

const AT_FIRST: Choices = { port: 4040, passTo: { type: "own" } };

export function useListener(): Listener {
  const { id } = useToolset();
  const { value, loaded, edit } = useRemembered({ scope: { type: "toolset", id }, key: "listener" }, AT_FIRST);
  const listeners = useCommand("listeners", {}).data;
  const status = listeners?.find(({ toolset }) => toolset === id);
  const port = status?.listening ? status.port : (wholeNumber(String(value.port), PORTS) ?? AT_FIRST.port);
  const own = useCommand("own_handler", { toolset: id, port }, { keepPrevious: true });
  const passTo = status?.listening ? status.pass_to : value.passTo;
  return {
    status,
    port,
    passTo: passTo?.type === "own" && !own.data ? null : passTo,
    ownHandler: own.data ?? null,
    loaded: loaded && listeners !== undefined && !own.isLoading,
    choose: edit,
  };
}
