/** The side pane's heading and tabs, round what the model said. */
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type ModelChoice, type ModelFault, type Tried, useCommand } from "../../api";
import { Badge, Scroll, Select, Stack, Tabs } from "../../components";
import { formatDuration, t } from "../../i18n";
import { EXCHANGE_PANES } from "../call/ExchangeView";
import { FaultNotice, Prompt } from "./cards";
import styles from "./pane.module.css";
import { presses, Step } from "./Step";
import { useScreen } from "./state";

const TABS = ["choice", "request", "response"] as const;

/** One request to the model. */
type Asking = Pick<ModelChoice, "exchange" | "usage" | "time_ms">;

interface ViewProps {
  title: string;
  badge?: ReactNode;
  children?: ReactNode;
}

function Header({ title, badge, askings = [] }: ViewProps & { askings?: Asking[] }): ReactNode {
  const sum = (part: (asking: Asking) => number): number => askings.reduce((total, each) => total + part(each), 0);
  const tokens = { input: sum(({ usage }) => usage?.input ?? 0), output: sum(({ usage }) => usage?.output ?? 0) };
  const facts = [
    askings.length > 0 && formatDuration(sum(({ time_ms }) => time_ms)),
    askings.some(({ usage }) => usage) && t("try-ui-tokens", tokens),
  ];
  return (
    <div className={styles.header} role="status">
      <h2>{title}</h2>
      {badge}
      <span className={styles.facts}>{facts.filter(Boolean).join(" · ")}</span>
    </div>
  );
}

/** While there is no request to show. */
export function PlainView({ children, ...head }: ViewProps): ReactNode {
  return (
    <>
      <Header {...head} />
      <Scroll className={styles.plain}>{children}</Scroll>
    </>
  );
}

function TabbedView({ askings, children, ...head }: ViewProps & { askings: Asking[] }): ReactNode {
  const [{ tab }, update] = useScreen();
  const [picked, setPicked] = useState(Infinity);
  const index = Math.min(picked, askings.length - 1);
  const exchange = askings[index]?.exchange;
  const Pane = tab !== "choice" && EXCHANGE_PANES[tab];
  return (
    <>
      <Header {...head} askings={askings} />
      <Tabs
        fill
        inset={20}
        label={t("try-ui-pane")}
        tabs={TABS.map((id) => ({ id, label: t(id === "choice" ? "try-ui-choice" : `call-tab-${id}`) }))}
        value={tab}
        onChange={(id) => update({ tab: id })}
      >
        <Stack className={styles.body} data-choice>
          {Pane && askings.length > 1 && (
            <Select
              aria-label={t("call-requests")}
              value={String(index)}
              options={askings.map((_, at) => ({ value: String(at), label: t("try-ui-request", { number: at + 1 }) }))}
              onChange={(at) => setPicked(Number(at))}
            />
          )}
          {Pane && exchange ? <Pane key={index} exchange={exchange} /> : children}
        </Stack>
      </Tabs>
    </>
  );
}

export function FaultView({ fault, prompt, ...view }: ViewProps & { fault: ModelFault; prompt?: string }): ReactNode {
  return (
    <TabbedView badge={<Badge tone="warning">{t("trials-ui-dot-error")}</Badge>} {...view} askings={[fault]}>
      {prompt && <Prompt text={prompt} />}
      <FaultNotice fault={fault} />
      {view.children}
    </TabbedView>
  );
}

/** Brings the end of a press into view, and holds it there while the results above it are drawn. */
function KeepInView({ due }: { due: Tried | undefined }): ReactNode {
  const mark = useRef<HTMLDivElement>(null);
  const [before] = useState(due);
  useEffect(() => {
    const pane = mark.current?.parentElement;
    if (!pane || !due || due === before) return;
    const observer = new ResizeObserver(() => mark.current?.scrollIntoView({ block: "nearest" }));
    for (const part of pane.children) observer.observe(part);
    const done = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      window.addEventListener(type, () => observer.disconnect(), { signal: done.signal, capture: true });
    }
    return () => {
      observer.disconnect();
      done.abort();
    };
  }, [due, before]);
  return <div ref={mark} className={styles.end} />;
}

export function TriedView({ tried: first, ...view }: ViewProps & { tried: Tried }): ReactNode {
  const pressed = presses.useWork(String(first.id));
  // A press that failed or was cancelled may have made some of its calls.
  const held = useCommand("tried", { id: first.id }).data;
  const tried = pressed.result ?? held ?? first;
  const askings = tried.steps.flatMap(({ choice, failure }): Asking[] => (failure ? [choice, failure] : [choice]));
  return (
    <TabbedView {...view} askings={askings}>
      <Prompt text={tried.prompt} system={tried.system} />
      {tried.steps.map((step, index) => (
        <Step key={`${tried.id} ${index}`} tried={tried} step={step} />
      ))}
      <KeepInView due={pressed.result} />
      {view.children}
    </TabbedView>
  );
}
