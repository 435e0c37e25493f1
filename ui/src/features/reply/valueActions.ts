import type { LucideIcon } from "lucide-react";
import { createContext } from "react";

/** Something to do with the chosen value of a tree. */
export interface ValueAction {
  label: string;
  icon: LucideIcon;
  /** A Latin capital, whose key runs it from the tree in any layout. */
  key: string;
  run: (text: number, node: number) => Promise<void>;
}

export const ValueActionsContext = createContext<readonly ValueAction[]>([]);
