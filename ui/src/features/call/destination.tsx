import type { ReactNode } from "react";
import type { Destination } from "../../api";
import { Select } from "../../components";
import { t } from "../../i18n";
import { openView, useToolset } from "../../state";
import { useRemembered } from "./remembered";

const OWN = "own";
const EDIT = "edit";
const NO_CHOICE: { environment: string | null } = { environment: null };

/** Where the open toolset's calls go, how to change that, and whether the vault has said so yet. */
export function useDestination(): [Destination, (destination: Destination) => void, boolean] {
  const { id, toolset } = useToolset();
  const { value, loaded, edit } = useRemembered({ type: "toolset", id }, "destination", NO_CHOICE);
  const chosen = toolset.environments.find(({ name }) => name === value.environment);
  return [
    chosen ? { type: "environment", name: chosen.name } : { type: "own" },
    (destination) => edit({ environment: destination.type === "environment" ? destination.name : null }),
    loaded,
  ];
}

export function destinationName(destination: Destination): string | null {
  if (destination.type === "own") return null;
  return destination.type === "environment" ? destination.name : destination.origin;
}

export function DestinationPicker({ className }: { className?: string }): ReactNode {
  const { toolset, profile } = useToolset();
  const [destination, choose] = useDestination();
  const { environments } = toolset;
  const chosen = environments.findIndex(({ name }) => name === destinationName(destination));

  function pick(value: string): void {
    const environment = environments[Number(value)];
    if (value === EDIT) openView("toolset", "environments");
    else choose(environment ? { type: "environment", name: environment.name } : { type: "own" });
  }

  return (
    <Select
      aria-label={t("call-environment")}
      className={className}
      value={chosen < 0 ? OWN : String(chosen)}
      onChange={pick}
      options={[
        { value: OWN, label: t(profile.fields.includes("url") ? "call-own-url" : "call-base-url") },
        ...environments.map(({ name, origin }, index) => ({
          value: String(index),
          label: `${name} · ${origin.replace(/^https?:\/\//, "")}`,
        })),
        { value: EDIT, label: t(environments.length > 0 ? "call-edit-environments" : "call-add-environment") },
      ]}
    />
  );
}
