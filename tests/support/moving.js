/** Runs in the page: where each control of the field's pane or dialog is, apart from the field's own. */
export function notePlaces() {
  const field = document.activeElement.closest(".cm-editor, input, textarea");
  const pane = field.closest("[role=dialog], [data-pane], main");
  const controls = [...pane.querySelectorAll("input, textarea, select, button, h2")];
  const placeOf = (element) => {
    const { left, top } = element.getBoundingClientRect();
    return `${Math.round(left)},${Math.round(top)}`;
  };
  const places = controls.filter((control) => control.offsetParent).map((control) => [control, placeOf(control)]);
  window.movedControls = () =>
    places
      .filter(([control, place]) => control.isConnected && placeOf(control) !== place)
      .map(
        ([control, place]) =>
          `${control.ariaLabel ?? control.labels?.[0]?.textContent ?? control.textContent}: ${place} → ${placeOf(control)}`,
      );
}

/** The controls that have moved since `notePlaces`. */
export function movedControls() {
  return window.movedControls();
}
