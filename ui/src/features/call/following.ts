import { useEffectEvent, useLayoutEffect } from "react";
import { flushSync } from "react-dom";
import { call, type JsonText, type TypedArguments } from "../../api";
import { trackEdit } from "../../state/jsonEdits";

/** Keeps typed values under their parameters' present names, however the schema changes: by an edit, Discard or Restore. */
export function useFollowing(typed: TypedArguments, schema: JsonText, onChange: (typed: TypedArguments) => void): void {
  const { arguments: text, written_for, set_aside } = typed;
  const report = useEffectEvent(onChange);
  useLayoutEffect(() => {
    if (written_for === schema) return;
    let isCurrent = true;
    const following = call("follow_arguments", { typed: { arguments: text, written_for, set_aside }, schema }).then(
      (followed) => void (isCurrent && flushSync(() => report(followed))),
      // One of the two is not JSON yet. Its editor says so, and the next change tries again.
      () => undefined,
    );
    trackEdit(following);
    return () => {
      isCurrent = false;
    };
  }, [text, written_for, set_aside, schema]);
}
