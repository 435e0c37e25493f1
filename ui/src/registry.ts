import type { LucideIcon } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import type { ShownProfile, Tool, ToolId, Toolset, ToolsetId } from "./api";

/** Something that a feature adds to the window. */
export interface Part {
  id: string;
  /** Lower comes first. */
  order: number;
  /** Whether the open toolset's platform has it. */
  when?: (profile: ShownProfile) => boolean;
  /** One that is `lazy` can be loaded ahead. */
  component: ComponentType & { preload?: () => Promise<void> };
}

interface Labelled extends Part {
  /** A catalogue id. */
  label: string;
  /** Drawn after the label, such as a count. */
  badge?: ComponentType;
}

export interface View extends Labelled {
  icon: LucideIcon;
  shortcut?: string;
  /** Prefetches what it first shows, so that it appears whole. */
  read?: (toolset: ToolsetId) => Promise<unknown>;
  /** It can be shown while there is no toolset. */
  standalone?: boolean;
  /** It is opened by a command or a link, and has no line in the sidebar. */
  unlisted?: boolean;
  /** It is a tab, and draws no `Page`. The view that it is a tab `of` names itself, and has the line in the sidebar. */
  tab?: {
    of: string;
    /** A catalogue id, where the tab has another name than the view. */
    label?: string;
    /** Whether the tab is offered. A link or the palette still opens it. */
    when?: Part["when"];
    /** The sidebar's line comes back to this tab, if it was the last one open. */
    resumes?: boolean;
    /** Drawn beside the title. */
    actions?: ComponentType;
    /** Drawn to the right of the title and the tabs. Draw a `SidePane`. */
    aside?: ComponentType;
  };
}

export interface ToolTab extends Labelled {
  /** It is offered only once the tool has been saved, so `useDraft().id` is set. */
  needsSaved?: boolean;
}

export interface Command {
  id: string;
  /** A catalogue id. */
  label: string;
  icon?: LucideIcon;
  /** Such as "Mod+Shift+E". */
  shortcut?: string;
  /** The palette lists it only for a search that finds it. */
  unlisted?: boolean;
  /** With it, the command needs an open toolset whose platform passes. */
  when?: (profile: ShownProfile) => boolean;
  run: () => unknown;
}

/** A tool that is about to be drawn, with its unsaved edits. */
export interface Opening {
  toolset: ToolsetId;
  settings: Toolset;
  id: ToolId | null;
  tool: Tool;
}

export interface Feature {
  /** Each prefetches what a part shows of a tool, so that the tool appears whole and not piece by piece. */
  toolReaders?: ((opening: Opening) => Promise<unknown>)[];
  views?: View[];
  toolTabs?: ToolTab[];
  toolSections?: Part[];
  toolsetSections?: Part[];
  appSections?: Part[];
  /** Drawn under the toolset's name. */
  toolsetLines?: Part[];
  /** Drawn above the tool list. */
  sidebarActions?: Part[];
  /** Drawn under the tool list. */
  sidebarNotes?: Part[];
  /** Drawn in the pane that replaces the form while several tools are selected. */
  selectionSections?: Part[];
  statusItems?: Part[];
  /** Drawn across the top of the window. */
  banners?: Part[];
  overlays?: Part[];
  commands?: Command[];
  testPanel?: ComponentType;
  parametersEditor?: ComponentType;
  /** Draws its children once the vault is open. */
  vaultOpener?: ComponentType<{ children: ReactNode }>;
}

type Slot = "testPanel" | "parametersEditor" | "vaultOpener";
type List = Exclude<keyof Feature, Slot | "toolReaders">;
type Item<Name extends List> = NonNullable<Feature[Name]>[number];

let features: readonly Feature[] = [];

export function register(all: readonly Feature[]): void {
  features = all;
}

export function appliesTo(profile: ShownProfile | undefined, { when }: Pick<Part, "when">): boolean {
  return !when || (profile !== undefined && when(profile));
}

/** What all features contribute to one list, for a platform, in order. */
export function contributions<Name extends List>(name: Name, profile: ShownProfile | undefined): Item<Name>[] {
  const order = (item: Item<Name>): number => ("order" in item ? item.order : 0);
  return features
    .flatMap((feature): Item<Name>[] => feature[name] ?? [])
    .filter((item) => appliesTo(profile, item))
    .sort((first, second) => order(first) - order(second));
}

export function slot<Name extends Slot>(name: Name): Feature[Name] {
  return features.find((feature) => feature[name])?.[name];
}

export function readForTool(opening: Opening): Promise<unknown> {
  return Promise.allSettled(features.flatMap(({ toolReaders = [] }) => toolReaders.map((read) => read(opening))));
}
