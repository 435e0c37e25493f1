import type { ShownProfile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

export { askToChoose, useIsChoosing, useWhenAskedToChoose } from "./choosing";
export { mayBeJson, type ShownText } from "./heldText";
export { type ValueAction, ValueActionsContext } from "./valueActions";

const when = ({ fields }: ShownProfile): boolean => fields.includes("reply");

export const feature: Feature = {
  toolSections: [{ id: "reply", order: 38, when, component: lazy(() => import("./ReplySection")) }],
};
