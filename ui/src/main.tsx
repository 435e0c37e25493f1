import "./styles/base.css";
import { createRoot } from "react-dom/client";
import { holdFocusedField, ignoreRepeatedPresses, preloadCodeEditor, preloadOverlays } from "./components";
import { RunView } from "./features/call";
import { type Feature, register } from "./registry";
import { App } from "./shell/App";
import { readAhead } from "./shell/readAhead";
import { preloadViews } from "./shell/readView";
import { bindUndoKeys } from "./shell/shortcuts";
import { followPreferences } from "./state";

register(Object.values(import.meta.glob<Feature>("./features/*/index.ts", { eager: true, import: "feature" })));
ignoreRepeatedPresses();
holdFocusedField();
bindUndoKeys();

const root = createRoot(document.getElementById("root") as HTMLElement);
void Promise.all([readAhead(), followPreferences()]).then(() => root.render(<App />));
// Once the first screen is up, so that the first menu, result or look at History does not wait for its code.
setTimeout(() => preloadOverlays().then(RunView.preload).then(preloadCodeEditor).then(preloadViews), 700);
