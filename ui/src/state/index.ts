export * from "./commands";
export { hasTypedSecrets, storeDrafts } from "./edits";
export * from "./place";
export * from "./preferences";
export * from "./toolDraft";
export * from "./toolset";
export * from "./toolsetDraft";
