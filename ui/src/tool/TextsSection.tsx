import { Bot, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Language } from "../api";
import { Badge, Columns, Field, Hint, IconButton, LinkButton, Row, Section, TextArea, TextInput } from "../components";
import { DraftTokens } from "../features/cost/DraftTokens";
import { t, language as windowLanguage } from "../i18n";
import { useToolForm } from "./form";
import { NameField } from "./NameField";

type TextField = "title" | "description" | "response_description";

function ModelReads({ path }: { path: string }): ReactNode {
  const { check } = useToolForm();
  if (!check || !("model_field" in check) || check.model_field !== path) return null;
  return (
    <Badge tone="accent">
      <Bot aria-hidden />
      {t("form-model-reads")}
    </Badge>
  );
}

interface TextProps {
  field: TextField;
  /** The toolset's own comes first. */
  languages: readonly Language[];
  /** A field before them in their row. */
  children?: ReactNode;
}

function InLanguages({ field, languages, children }: TextProps): ReactNode {
  const { tool, edit, fromServer, has, word, at, staysUnless } = useToolForm();
  const [first] = languages;
  // One text, in the window's own language, needs no note about it.
  const isPlain = languages.length === 1 && first === windowLanguage();
  const Input = field === "title" ? TextInput : TextArea;
  return (
    <Columns min={field === "title" && !staysUnless(has(field)) ? 190 : 260}>
      {children}
      {languages.map((language) => {
        const path = `${field}.${language}`;
        const inConsole = has(field) && (language === first || has("second_language"));
        const fromCatalogue =
          fromServer && language === first && (inConsole || !has("description") || field === "description");
        const inLanguage = t(`form-language-${language}`);
        const stays = !fromCatalogue && staysUnless(inConsole);
        return (
          <Field
            key={language}
            label={
              <>
                {word(field)}
                {isPlain && <span className="visually-hidden"> · {inLanguage}</span>}
              </>
            }
            note={!isPlain && inLanguage}
            aside={
              <>
                <ModelReads path={path} />
                {stays && <span className="muted small">{stays}</span>}
              </>
            }
            {...at(path)}
          >
            <Input
              lang={language}
              readOnly={fromCatalogue}
              value={tool[field][language]}
              onChange={(text) => edit({ [field]: { ...tool[field], [language]: text } })}
            />
          </Field>
        );
      })}
    </Columns>
  );
}

export function TextsSection(): ReactNode {
  const { tool, edit, open, has, word, at } = useToolForm();
  const first = open.profile.model_language ?? open.toolset.language;
  const second = first === "en" ? "ru" : "en";
  // Once it is shown it stays, even if it is emptied.
  const [showsSecond, setShowsSecond] = useState(false);
  if (!showsSecond && (has("second_language") || tool.title[second] || tool.description[second])) setShowsSecond(true);
  const languages: Language[] = showsSecond ? [first, second] : [first];
  const [added, setAdded] = useState({ response: false, agent: false });
  const responseWritten = Boolean(tool.response_description.en || tool.response_description.ru);
  const showResponse = has("response_description") && (added.response || responseWritten);
  const showAgent = has("agent_description") && (added.agent || tool.agent_description !== "");
  const offerResponse = has("response_description") && !showResponse;
  const offerAgent = has("agent_description") && !showAgent;

  // A field that is being edited stays, even while it is empty.
  const keepShown = (): void => setAdded({ response: showResponse, agent: showAgent });
  function removeAgentDescription(): void {
    edit({ agent_description: "" });
    setAdded({ ...added, agent: false });
  }

  return (
    <Section title={word("texts")} aside={<DraftTokens />}>
      {showsSecond && !has("second_language") && <NameField />}
      <InLanguages field="title" languages={languages}>
        {!showsSecond && <NameField />}
      </InLanguages>
      <InLanguages field="description" languages={languages} />
      {showResponse && (
        <div onFocusCapture={keepShown}>
          <InLanguages field="response_description" languages={languages} />
          <Hint>{t("form-response_description-hint")}</Hint>
        </div>
      )}
      {showAgent && (
        <Field
          label={word("agent_description")}
          hint={word("agent_description-hint")}
          aside={
            <Row gap={4}>
              <ModelReads path="agent_description" />
              <IconButton
                size="small"
                icon={X}
                label={t("form-agent_description-remove")}
                onClick={removeAgentDescription}
              />
            </Row>
          }
          {...at("agent_description")}
        >
          <TextArea
            autoFocus={added.agent}
            value={tool.agent_description}
            onFocus={keepShown}
            onChange={(agent_description) => edit({ agent_description })}
          />
        </Field>
      )}
      {(!showsSecond || offerResponse || offerAgent) && (
        <Row wrap style={{ gap: "0 16px" }}>
          {!showsSecond && (
            <LinkButton icon={Plus} onClick={() => setShowsSecond(true)}>
              {t(`form-in-${second}`)}
            </LinkButton>
          )}
          {offerResponse && (
            <LinkButton icon={Plus} onClick={() => setAdded({ ...added, response: true })}>
              {word("response_description")}
            </LinkButton>
          )}
          {offerAgent && (
            <LinkButton icon={Plus} onClick={() => setAdded({ ...added, agent: true })}>
              {word("agent_description")}
            </LinkButton>
          )}
        </Row>
      )}
    </Section>
  );
}
