import type { ReactNode } from "react";
import type { Destination, Toolset, ToolsetId } from "../../api";
import { Select } from "../../components";
import { t } from "../../i18n";
import { openSetting, useToolset } from "../../state";
import { NEW_ENVIRONMENT } from "../../state/settings";
import { hasProgram } from "../programs/hasProgram";
import { useRemembered } from "./remembered";

interface Choice {
  /** Its id. */
  environment: string | null;
  /** Its name when it was chosen, to show once it has gone. */
  name: string | null;
  /** That of a terminal's call, opened from History. */
  origin: string | null;
}

type Choosing = [destination: Destination, choose: (destination: Destination) => void, loaded: boolean];

const NO_CHOICE: Choice = { environment: null, name: null, origin: null };
const EDIT = "edit";

function toChoice(destination: Destination): Choice {
  if (destination.type === "environment") return { ...NO_CHOICE, environment: destination.id, name: destination.name };
  return { ...NO_CHOICE, origin: destination.type === "origin" ? destination.origin : null };
}

function toDestination({ environment, name, origin }: Choice): Destination {
  if (environment !== null) return { type: "environment", id: environment, name: name ?? environment };
  return origin === null ? { type: "own" } : { type: "origin", origin };
}

/** An environment that has gone stays chosen, for the engine to refuse. */
export function useDestinationOf(toolset: ToolsetId): Choosing {
  const address = { scope: { type: "toolset", id: toolset }, key: "destination" } as const;
  const { value, loaded, edit } = useRemembered(address, NO_CHOICE);
  return [toDestination(value), (destination) => edit(toChoice(destination)), loaded];
}

/** Where the open toolset's calls go, how to change that, and whether the vault has said so yet. */
export function useDestination(): Choosing {
  const { id, toolset, profile } = useToolset();
  const [chosen, ...rest] = useDestinationOf(id);
  if (hasProgram({ toolset, profile })) return [{ type: "own" }, ...rest];
  const current = toolset.environments.find(({ id }) => chosen.type === "environment" && id === chosen.id);
  return [current ? { type: "environment", id: current.id, name: current.name } : chosen, ...rest];
}

export function destinationName(destination: Destination): string | null {
  if (destination.type === "own") return null;
  return destination.type === "environment" ? destination.name : destination.origin;
}

/** The same through a rename. */
export function destinationKey(destination: Destination): string {
  return destination.type === "environment" ? `environment/${destination.id}` : (destinationName(destination) ?? "");
}

export function hostOf(origin: string): string {
  return origin.replace(/^https?:\/\//, "");
}

/** Each environment with its label, and what is `chosen` even if it is none of them. */
export function environmentOptions(
  { environments }: Toolset,
  chosen: Destination,
): { offered: [Destination, string][]; isGone: boolean } {
  const offered = environments.map(({ id, name, origin, base_url }): [Destination, string] => {
    const host = hostOf(base_url || origin);
    return [{ type: "environment", id, name }, host && !host.includes("{{") ? `${name} · ${host}` : name];
  });
  const isGone = chosen.type === "environment" && !environments.some(({ id }) => id === chosen.id);
  if (isGone) offered.push([chosen, t("call-environment-removed", { name: chosen.name })]);
  if (chosen.type === "origin") offered.push([chosen, hostOf(chosen.origin)]);
  return { offered, isGone };
}

export function DestinationPicker({ className, onChange }: { className?: string; onChange?: () => void }): ReactNode {
  const { toolset, profile } = useToolset();
  const [chosen, choose, loaded] = useDestination();
  if (!loaded || hasProgram({ toolset, profile })) return null;
  const { environments } = toolset;
  const { offered, isGone } = environmentOptions(toolset, chosen);
  offered.unshift([{ type: "own" }, t(profile.fields.includes("url") ? "call-own-url" : "call-base-url")]);

  function pick(value: string): void {
    const [picked] = offered.find(([destination]) => destinationKey(destination) === value) ?? [];
    if (picked) {
      choose(picked);
      onChange?.();
    } else openSetting(environments.length > 0 ? "environments" : NEW_ENVIRONMENT);
  }

  return (
    <Select
      aria-label={t("call-environment")}
      aria-invalid={isGone}
      className={className}
      value={destinationKey(chosen)}
      onChange={pick}
      options={[
        ...offered.map(([destination, label]) => ({ value: destinationKey(destination), label })),
        { value: EDIT, label: t(environments.length > 0 ? "call-edit-environments" : "call-add-environment") },
      ]}
    />
  );
}
