import "./styles/base.css";
import { createRoot } from "react-dom/client";
import { type Feature, register } from "./registry";
import { App } from "./shell/App";
import { followPreferences } from "./state";

register(Object.values(import.meta.glob<Feature>("./features/*/index.ts", { eager: true, import: "feature" })));

await followPreferences();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
