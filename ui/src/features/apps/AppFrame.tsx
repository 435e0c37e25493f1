import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { cx, toast } from "../../components";
import { t } from "../../i18n";
import { useShownRun } from "../call";
import styles from "./apps.module.css";
import { connectApp } from "./bridge";

const SMALLEST = 40;
const TALLEST = 800;

/** The window's own policy allows any loopback port. This narrows it, so that an app cannot navigate to another. */
function allowFramesOnlyFrom(origin: string): void {
  const content = `frame-src ${origin}`;
  if ([...document.querySelectorAll("meta")].some((meta) => meta.content === content)) return;
  document.head.append(
    Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }),
  );
}

export default function AppFrame({ url, bordered }: { url: string; bordered: boolean }): ReactNode {
  const { run, toolset } = useShownRun();
  const frame = useRef<HTMLIFrameElement>(null);
  const [height, setHeight] = useState(200);
  const onHeight = (wanted: number): void => setHeight(Math.min(Math.max(wanted, SMALLEST), TALLEST));
  const connect = useEffectEvent((app: Window, signal: AbortSignal) =>
    connectApp({ app, toolset, run, signal, onHeight }),
  );

  useEffect(() => {
    const element = frame.current;
    if (!element?.contentWindow) return;
    const closing = new AbortController();
    allowFramesOnlyFrom(new URL(url).origin);
    // The bridge listens first, or the app's opening message would be lost.
    connect(element.contentWindow, closing.signal).then(() => element.setAttribute("src", url), toast.error);
    return () => closing.abort();
  }, [url]);

  return (
    <iframe
      ref={frame}
      title={t("apps-frame")}
      sandbox="allow-scripts"
      referrerPolicy="no-referrer"
      className={cx(styles.frame, bordered && styles.bordered)}
      style={{ height }}
    />
  );
}
