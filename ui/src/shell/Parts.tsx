import type { ReactNode } from "react";
import { Boundary } from "../components";
import type { Part } from "../registry";

/** Draws features' parts, each with its faults kept to itself. */
export function Parts({ parts }: { parts: readonly Part[] }): ReactNode {
  return parts.map(({ id, component: Content }) => (
    <Boundary key={id}>
      <Content />
    </Boundary>
  ));
}
