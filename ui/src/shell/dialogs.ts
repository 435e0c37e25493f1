import { create } from "zustand";

export type DialogName = "palette" | "new-toolset" | "rename-toolset" | "shortcuts";

export const useDialog = create<{ open: DialogName | null }>(() => ({ open: null }));

export function openDialog(open: DialogName): void {
  useDialog.setState({ open });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
