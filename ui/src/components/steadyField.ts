/** WebKit does not anchor scrolling, so whatever grows above a field would push it from under the user's hands. */
import { listen } from "../api";

/** The parts of a form follow a change one after another. */
const REDRAWING_MS = 1000;

export const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, .cm-editor";

export function scrollerOf({ parentElement: parent }: Element): Element | null {
  return !parent || /auto|scroll/.test(getComputedStyle(parent).overflowY) ? parent : scrollerOf(parent);
}

let frame = 0;

/** Through `change` and the redrawing that follows, scrolls so that the element stays where it is on the screen. */
export function holdInPlace(element: Element, isWanted: () => boolean, change?: () => void): void {
  cancelAnimationFrame(frame);
  const scroller = scrollerOf(element);
  if (!scroller) {
    change?.();
    return;
  }
  // Measured within what scrolls, so the user's own scrolling is not undone.
  const depth = (): number =>
    element.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  const ends = performance.now() + REDRAWING_MS;
  let [last, scrolled] = [depth(), scroller.scrollTop];
  const hold = (): void => {
    if (!isWanted()) return;
    const now = depth();
    if (Math.abs(now - last) >= 1) scroller.scrollTop = scrolled + now - last;
    [last, scrolled] = [now, scroller.scrollTop];
    if (performance.now() < ends) frame = requestAnimationFrame(hold);
  };
  change?.();
  hold();
}

/** Holds the field with the cursor after a change from outside. */
export function holdFocusedField(): void {
  listen("changed", () => {
    const field = document.activeElement?.closest(TEXT_FIELDS);
    const scroller = field && scrollerOf(field);
    if (!field || !scroller) return;
    const [box, view] = [field.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box.bottom < view.top || box.top > view.bottom) return;
    holdInPlace(field, () => field.contains(document.activeElement));
  });
}
