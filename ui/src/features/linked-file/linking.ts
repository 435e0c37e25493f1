import { FileSymlink, FolderOpen, Unlink } from "lucide-react";
import { create } from "zustand";
import { call, change, type Linked, type LinkedFile, type Message, pickFile, refresh, useCommand } from "../../api";
import { confirm, type MenuItem, toast } from "../../components";
import { say, t } from "../../i18n";
import { openToolset, usePlace, useToolset } from "../../state";

type OpenDialog = { type: "link" } | { type: "linked"; linked: Linked } | { type: "waiting" };

export const useOpenDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export function showDialog(open: OpenDialog | null): void {
  useOpenDialog.setState({ open });
}

export function useLinkedFile(): LinkedFile | null | undefined {
  return useCommand("linked_file", { toolset: useToolset().id }).data;
}

export function fileName({ path }: LinkedFile): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** With the file's name for its path, where the path is shown nearby. */
export function sayOf(file: LinkedFile, message: Message): string {
  return say(message).replaceAll(file.path, () => fileName(file));
}

export function pickToolsetFile(): Promise<string | null> {
  const filters = [
    { name: t("linkfile-filter"), extensions: ["yaml", "yml", "json"] },
    { name: t("linkfile-filter-all"), extensions: ["*"] },
  ];
  return pickFile({ title: t("linkfile-pick"), filters });
}

export async function openToolsetFile(): Promise<void> {
  const path = await pickToolsetFile();
  if (path === null) return;
  const before = await call("linked_files", {});
  // Under a dialog it is the user's answer that is slow.
  const slow = setTimeout(() => document.querySelector("[role=dialog]") || toast(t("linkfile-opening")), 700);
  const linked = await call("open_toolset_file", { path }).finally(() => clearTimeout(slow));
  const isNew = !before.some((file) => file.path === linked.file.path);
  if (isNew || usePlace.getState().toolset !== linked.toolset) openToolset(linked.toolset);
  await refresh();
  if (isNew) showDialog({ type: "linked", linked });
}

export function startLinking(): void {
  showDialog({ type: "link" });
}

export async function unlink(file: LinkedFile): Promise<void> {
  const title = t("linkfile-unlink-title", { name: fileName(file) });
  if (await confirm({ title, body: t("linkfile-unlink-body"), action: t("linkfile-unlink-action") })) {
    await change("unlink_file", { toolset: file.toolset }).catch(toast.error);
  }
}

export function openItem(): MenuItem {
  return { label: t("menu-open-file"), icon: FolderOpen, onSelect: () => openToolsetFile().catch(toast.error) };
}

export function linkItem(file: LinkedFile | null | undefined): MenuItem {
  return file
    ? { label: t("linkfile-unlink"), icon: Unlink, onSelect: () => unlink(file) }
    : { label: t("linkfile-link"), icon: FileSymlink, onSelect: startLinking };
}
