import { ArrowDownUp, Download, Upload } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { DropTarget } from "./DropTarget";
import { openTransfer } from "./store";

export const feature: Feature = {
  views: [
    {
      id: "import",
      label: "transfer-title",
      icon: ArrowDownUp,
      order: 50,
      standalone: true,
      component: lazy(() => import("./TransferView")),
    },
  ],
  overlays: [{ id: "drop", order: 50, component: DropTarget }],
  commands: [
    {
      id: "import-tools",
      label: "transfer-command-import",
      icon: Download,
      shortcut: "Mod+O",
      run: () => openTransfer("import"),
    },
    {
      id: "export-tools",
      label: "transfer-command-export",
      icon: Upload,
      shortcut: "Mod+Shift+E",
      when: () => true,
      run: () => openTransfer("export"),
    },
  ],
};
