import { Send, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { Button, Field, IconButton, LinkButton, Row, Select, Stack, TextArea } from "../../components";
import { LANGUAGES, t } from "../../i18n";
import { usePaletteCommand, useToolset } from "../../state";
import { useChosenModel, WhatGoesWhere } from "../models/picker";
import { askForModel } from "../models/place";
import { useResults } from "./results";
import { trialRuns, tries, useErrand, useScreen, useTyped } from "./state";
import styles from "./trials.module.css";

export function TryBar(): ReactNode {
  const toolset = useToolset().id;
  const model = useChosenModel();
  const results = useResults().data;
  const [{ language }, update] = useScreen();
  const { value, loaded, edit } = useTyped();
  const { prompt, system } = value;
  const { cancel } = tries.useWork(String(toolset));
  const [systemOpened, setSystemOpened] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const showsSystem = systemOpened || system !== "";

  function ask(): void {
    if (cancel || model === undefined) return;
    if (model === null) askForModel();
    else if (!prompt.trim()) field.current?.focus();
    else {
      update({ shown: { type: "try" }, tab: "choice", asked: prompt });
      trialRuns.forget(String(toolset));
      void tries.start(String(toolset), { toolset, model: model.model.id, prompt, system, language });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") cancel?.();
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!event.repeat) ask();
  }

  function removeSystem(): void {
    edit({ system: "" });
    setSystemOpened(false);
    field.current?.focus();
  }

  useErrand("prompt", loaded, () => field.current?.focus());
  usePaletteCommand({ id: "try-now", label: "try-ui-now", icon: Send, shortcut: "Mod+Enter", run: ask });
  usePaletteCommand(
    { id: "cancel-try", label: "try-ui-cancel", icon: X, shortcut: "Mod+.", run: () => cancel?.() },
    Boolean(cancel),
  );

  if (!loaded) return null;
  return (
    <Stack gap={6} data-try>
      <Row align="start">
        <TextArea
          ref={field}
          rows={1}
          aria-label={t("try-ui-prompt")}
          placeholder={t("try-ui-placeholder")}
          className={styles.ask}
          value={prompt}
          onChange={(text) => edit({ prompt: text })}
          onKeyDown={onKeyDown}
        />
        <Button onClick={cancel ?? ask}>{t(cancel ? "ui-cancel" : "try-ui-try")}</Button>
      </Row>
      {showsSystem && (
        <Field
          label={t("try-ui-system")}
          aside={<IconButton size="small" icon={X} label={t("try-ui-remove-system")} onClick={removeSystem} />}
        >
          <TextArea
            autoFocus={systemOpened}
            value={system}
            onFocus={() => setSystemOpened(true)}
            onChange={(text) => edit({ system: text })}
          />
        </Field>
      )}
      <div className={styles.underPrompt}>
        <div className={styles.where}>
          <WhatGoesWhere language={language} />
        </div>
        <Row wrap style={{ gap: "0 12px" }}>
          {results?.is_bilingual && (
            <Select
              quiet
              aria-label={t("trials-ui-language")}
              className={styles.language}
              value={language ?? results.language}
              options={LANGUAGES.map((each) => ({ value: each, label: t(`trials-ui-descriptions-${each}`) }))}
              onChange={(chosen) => update({ language: chosen })}
            />
          )}
          {!showsSystem && (
            <LinkButton size="small" onClick={() => setSystemOpened(true)}>
              {t("try-ui-add-system")}
            </LinkButton>
          )}
        </Row>
      </div>
    </Stack>
  );
}
