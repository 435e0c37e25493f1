/** The list of names after `{{`, and the value of the name at the cursor. Inputs and the code editor share it. */
import { type ReactNode, type RefObject, useEffect, useId, useRef, useState } from "react";
import { call, type OpenName, type VariableInScope } from "../../api";
import { cx, Floating, type Measurable } from "../../components";
import { t } from "../../i18n";
import { type Mark, mayHaveNames } from "./marks";
import { type Meaning, meaningOf } from "./meaning";
import { useVariables } from "./scope";
import styles from "./variables.module.css";

const MOST_SHOWN = 8;

export interface Cursor {
  text: string;
  at: number;
}

interface Control {
  marks: readonly Mark[];
  /** The text is JSON. */
  json: boolean;
  anchor: RefObject<Measurable | null>;
  /** As typing would, so that it can be undone. */
  replace: (from: number, to: number, text: string) => void;
}

type Key = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "isComposing">;

export interface Completion {
  onTyped: (cursor: Cursor) => void;
  /** Null when the control loses the focus. */
  onMoved: (cursor: Cursor | null) => void;
  /** Says whether it took the key. */
  onKey: (key: Key) => boolean;
  aria: Record<string, string>;
  overlay: ReactNode;
}

interface Place extends Cursor {
  /** Typing offers names, moving the cursor tells of the name there, and Escape hides both. */
  shows: "names" | "value" | "nothing";
}

/** The very name comes first, then those that start with the letters, then those that have them. */
function matching(variables: readonly VariableInScope[], { typed }: OpenName): VariableInScope[] {
  const position = ({ name }: VariableInScope): number => name.toLowerCase().indexOf(typed.toLowerCase());
  const rank = (variable: VariableInScope): number => (variable.name === typed ? -1 : Math.sign(position(variable)));
  return variables.filter((variable) => position(variable) >= 0).sort((first, second) => rank(first) - rank(second));
}

export function useCompletion({ marks, json, anchor, replace }: Control): Completion {
  const id = useId();
  const [place, setPlace] = useState<Place | null>(null);
  const latest = useRef(place);
  const [answer, setAnswer] = useState<{ place: Place; open: OpenName | null }>();
  const [picked, setPicked] = useState<string>();
  const variables = useVariables(place !== null);
  const openAt = ({ text, at }: Cursor): Promise<OpenName | null> =>
    call("open_name", { before: text.slice(0, at), after: text.slice(at), json }).catch(() => null);

  function goTo(next: Place | null): void {
    latest.current = next && mayHaveNames(next.text) ? next : null;
    setPlace(latest.current);
    setPicked(undefined);
    if (latest.current?.shows !== "names") setAnswer(undefined);
  }

  useEffect(() => {
    if (place?.shows === "names")
      void openAt(place).then((open) => latest.current === place && setAnswer({ place, open }));
  }, [place]);

  const open = place?.shows === "names" && answer?.open;
  const offered = open && variables ? matching(variables, open) : [];
  const active = Math.max(
    offered.findIndex(({ name }) => name === picked),
    0,
  );

  /** The list may be a keystroke behind the text. Without a name, the first that matches is taken. */
  async function accept(wanted: string | undefined): Promise<void> {
    const here = latest.current;
    const now = here && (answer?.place === here ? answer.open : await openAt(here));
    const name = now && (wanted ?? matching(variables ?? [], now)[0]?.name);
    if (!here || !now || !name || latest.current !== here) return;
    const written = now.needs_quotes ? `"{{${name}}}"` : `{{${name}}}`;
    replace(here.at - now.before.length, here.at + now.after.length, written);
    goTo(null);
  }

  function onKey({ key, ctrlKey, metaKey, altKey, shiftKey, isComposing }: Key): boolean {
    if (key === " " && ctrlKey && place) goTo({ ...place, shows: "names" });
    else if (offered.length === 0 || ctrlKey || metaKey || altKey || shiftKey || isComposing) return false;
    else if (key === "ArrowDown") setPicked(offered[(active + 1) % offered.length]?.name);
    else if (key === "ArrowUp") setPicked(offered.at(active - 1)?.name);
    else if (key === "Enter" || key === "Tab") void accept(picked);
    else return false;
    return true;
  }

  function overlay(): ReactNode {
    const floating = { under: anchor, id, onEscape: () => goTo(place && { ...place, shows: "nothing" }) };
    if (offered.length > 0) {
      const first = Math.max(0, active - MOST_SHOWN + 1);
      const shown = offered.slice(first, first + MOST_SHOWN);
      return (
        <Floating {...floating} role="listbox" aria-label={t("names-list")} className={styles.list}>
          {shown.map((variable, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the keys go to the field.
            <div
              key={variable.name}
              id={`${id}-${first + index}`}
              role="option"
              aria-selected={first + index === active}
              aria-setsize={offered.length}
              aria-posinset={first + index + 1}
              className={styles.line}
              onClick={() => accept(variable.name)}
            >
              <Line {...meaningOf(variable.name, variable)} />
            </div>
          ))}
          {offered.length > MOST_SHOWN && (
            <div aria-hidden className={styles.count}>
              {t("names-count", { number: active + 1, all: offered.length })}
            </div>
          )}
        </Floating>
      );
    }
    const mark = place && place.shows !== "nothing" && marks.find(({ from, to }) => from < place.at && place.at < to);
    const hasNone = open && !open.typed && variables?.length === 0;
    return (
      (mark || hasNone) && (
        <Floating {...floating} role="status" passive className={styles.line}>
          {mark ? <Line {...mark} /> : <span className="muted">{t("names-none")}</span>}
        </Floating>
      )
    );
  }

  return {
    onTyped: (cursor) => goTo({ ...cursor, shows: "names" }),
    onMoved(cursor) {
      const isSame = cursor?.text === latest.current?.text && cursor?.at === latest.current?.at;
      if (!isSame) goTo(cursor && { ...cursor, shows: "value" });
    },
    onKey,
    aria:
      offered.length > 0
        ? { "aria-autocomplete": "list", "aria-controls": id, "aria-activedescendant": `${id}-${active}` }
        : {},
    overlay: overlay(),
  };
}

function Line({ name, said, isDefined }: Meaning): ReactNode {
  return (
    <>
      <code className="truncate">{name}</code>
      <span className={cx("truncate", isDefined ? "muted" : styles.warning)}>{said}</span>
    </>
  );
}
