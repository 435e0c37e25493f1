// These functions run inside the page. WebDriver sends each one's source, so none may use anything outside itself.
// biome-ignore-all lint/performance/useDomNodeTextContent: tests look for what is rendered, not for hidden text.

/** The visible element with that accessible name or text: an exact match before a prefix, a prefix before a part. */
export function findByName(name, kinds, within, index) {
  const tidy = (text) =>
    (text ?? "")
      .replace(/[\u2068\u2069]/g, "")
      .replace(/\s+/g, " ")
      .trim();
  const visible = (element) => element.getClientRects().length > 0 && !element.closest("[inert],[aria-hidden=true]");
  const namesOf = (element) => {
    const labelIds = element.getAttribute("aria-labelledby")?.split(" ") ?? [];
    return [
      labelIds.map((id) => document.getElementById(id)?.innerText).join(" "),
      ...["aria-label", "placeholder", "title"].map((attribute) => element.getAttribute(attribute)),
      ...[...(element.labels ?? [])].map((label) => label.innerText),
      element.matches("select,textarea,.cm-content") ? "" : element.innerText,
    ].map(tidy);
  };
  const layers = document.querySelectorAll(within ?? "body,dialog[open],[role=dialog],[role=alertdialog],[role=menu]");
  const scope = [...layers].filter(visible).at(-1);
  const tests = [(text) => text === name, (text) => text.startsWith(name), (text) => text.includes(name)];
  for (const kind of kinds) {
    const named = [...(scope?.querySelectorAll(kind) ?? [])].filter(visible).map((each) => [each, namesOf(each)]);
    for (const test of tests) {
      const found = named.filter(([, names]) => names.some(test)).map(([element]) => element);
      const innermost = found.filter((element) => !found.some((other) => other !== element && element.contains(other)));
      if (innermost.length > 0) return innermost.at(index) ?? null;
    }
  }
  return null;
}

export function visibleText(selector) {
  const text = [...document.querySelectorAll(selector)].map((element) => element.innerText).join("\n");
  return text.replace(/[\u2068\u2069]/g, "").replace(/[\u00a0\u202f]/g, " ");
}

export function fieldValue(field) {
  if (field.matches(".cm-content"))
    return [...field.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n");
  if (field.matches("[type=checkbox],[type=radio]")) return field.checked;
  if (field.hasAttribute("aria-checked")) return field.getAttribute("aria-checked") === "true";
  if (field.matches("select")) return field.selectedOptions[0]?.textContent;
  return field.matches("input,textarea") ? field.value : field.innerText;
}

/** Replaces a field's text as a paste would, so that an editor closes no brackets. */
export function replaceText(field, text) {
  field.focus();
  if (field.matches(".cm-content")) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true, bubbles: true, cancelable: true }));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  } else {
    field.select();
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}

/** Brings the target into view. Should it move from under the pointer, that press reaches nothing else. */
export function aimAt(target) {
  target.scrollIntoView({ block: "nearest" });
  const aim = { missed: false, watching: new AbortController() };
  window.aim = aim;
  const guard = (event) => {
    // The window stops a press that follows another in the same place too soon, as the second of a double click.
    if (event.type === "pointerdown") aim.missed = event.cancelBubble || !target.contains(event.target);
    // A control that moves between the press and the release gets no click. One that has opened a menu needed none.
    if (event.type === "pointerup" && target.isConnected && target.getAttribute("aria-expanded") !== "true") {
      aim.missed ||= target.getBoundingClientRect().top !== aim.top && !target.contains(event.target);
    }
    aim.top = target.getBoundingClientRect().top;
    if (!aim.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    window.addEventListener(type, guard, { capture: true, signal: aim.watching.signal });
  }
}

/** On the screen. The page fills the window below its menu bar. */
export function centreOf(target) {
  target.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2 + window.outerHeight - window.innerHeight].map(Math.round);
}

/** Says whether the press missed. */
export function stopAiming() {
  window.aim?.watching.abort();
  return window.aim?.missed ?? false;
}

export function selectOption(select, text) {
  const options = [...select.options];
  const option =
    options.find((each) => each.textContent === text || each.value === text) ??
    options.find((each) => each.textContent.includes(text));
  if (!option) return false;
  select.value = option.value;
  select.dispatchEvent(new Event("change", { bubbles: true }));
  return true;
}

export function invokeCommand(command, args, done) {
  // Counted from far above the page's own jobs.
  window.testJob = (window.testJob ?? 1e9) + 1;
  // The outcome travels as text, since WebDriver reads a result with an `error` key as its own failure.
  const finish = (outcome) => done(JSON.stringify(outcome));
  window.__TAURI_INTERNALS__.invoke("run", { job: window.testJob, command, args, followed: false }).then(
    (value) => finish({ value: value instanceof ArrayBuffer ? JSON.parse(new TextDecoder().decode(value)) : value }),
    (problem) => finish({ problem }),
  );
}

export function catchNextPaste() {
  const field = document.createElement("textarea");
  field.style.cssText = "position:fixed;top:0;opacity:0";
  window.pasted = undefined;
  field.addEventListener("paste", (event) => {
    window.pasted = event.clipboardData.getData("text/plain");
    field.remove();
  });
  (document.activeElement.closest("[role=dialog],dialog") ?? document.body).append(field);
  field.focus();
}

export function afterPainting(done) {
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 150)));
}
