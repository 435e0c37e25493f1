export * from "./commands";
export { hasTypedSecrets, storeDrafts } from "./edits";
export { endNewTool, onNewToolEnd } from "./newTool";
export * from "./place";
export * from "./preferences";
export { openSetting } from "./settings";
export * from "./toolDraft";
export * from "./toolset";
export * from "./toolsetDraft";
