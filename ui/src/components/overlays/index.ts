/** What is drawn over the page. The first screen has none of it, so its code comes later. */
import { lazy } from "../lazy";

export type { Measurable } from "./Floating";

export const Floating = lazy(() => import("./Floating"));
export const MenuList = lazy(() => import("./MenuList"));
export const Modal = lazy(() => import("./Modal"));

export function preloadOverlays(): Promise<unknown> {
  return Promise.all([Floating, MenuList, Modal].map(({ preload }) => preload()));
}
