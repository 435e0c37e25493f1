export type * from "./generated";
export * from "./hooks";
export * from "./problems";
export * from "./shell";
