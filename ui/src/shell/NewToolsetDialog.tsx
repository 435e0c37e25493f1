import { type ReactNode, useId, useState } from "react";
import { type Auth, asFindings, type PlatformId, type Preset, type ShownProfile, useAction } from "../api";
import { Dialog, Field, Select, TextInput } from "../components";
import { t } from "../i18n";
import { openToolset, useProfiles } from "../state";
import { AuthChoice } from "../toolset/AuthFields";
import { closeDialog } from "./dialogs";
import styles from "./NewToolsetDialog.module.css";
import { Footer } from "./ToolsetDialogs";

interface PlatformsProps {
  profiles: readonly ShownProfile[];
  value: PlatformId;
  onChange: (id: PlatformId) => void;
}

function Platforms({ profiles, value, onChange }: PlatformsProps): ReactNode {
  const name = useId();
  return (
    <fieldset className={styles.platforms}>
      <legend>
        {t("toolset-platform")} <span className="muted">· {t("toolset-platform-question")}</span>
      </legend>
      {profiles.map(({ id, label }) => (
        <label key={id} className={styles.platform}>
          <input type="radio" name={name} checked={id === value} onChange={() => onChange(id)} />
          <strong>{label}</strong>
          <span className="muted">{t(`platform-about-${id}`)}</span>
        </label>
      ))}
    </fieldset>
  );
}

export default function NewToolsetDialog(): ReactNode {
  const profiles = useProfiles();
  const [name, setName] = useState("");
  const [chosen, setChosen] = useState<{ platform?: PlatformId; auth?: Auth; preset?: Preset }>({});
  const create = useAction("create_toolset", {
    onSuccess: (id) => {
      closeDialog();
      openToolset(id);
    },
  });
  const profile = profiles.find(({ id }) => id === chosen.platform) ?? profiles[0];
  if (!profile) return null;
  const auth: Auth = chosen.auth ?? { type: profile.starts_signed ? "signature" : "none" };
  const preset = (auth.type === "signature" && (chosen.preset ?? profile.presets[0])) || null;
  return (
    <Dialog
      size="wide"
      title={t("welcome-new")}
      onClose={closeDialog}
      onSubmit={() => create.run({ name, platform: profile.id, auth, preset })}
      footer={<Footer action={t("toolset-create")} busy={create.pending} />}
    >
      <Field label={t("toolset-name")} findings={asFindings(create.error)}>
        <TextInput value={name} onChange={setName} placeholder={t("toolset-name-example")} />
      </Field>
      <Platforms profiles={profiles} value={profile.id} onChange={(platform) => setChosen({ platform })} />
      <div className={styles.auth}>
        {profile.settings.includes("auth") && (
          <AuthChoice
            brief
            profile={profile}
            auth={auth}
            findings={[]}
            onChange={(auth) => setChosen({ ...chosen, auth })}
          >
            {preset && (
              <Field label={t("signature-label-preset")}>
                <Select
                  value={preset}
                  options={profile.presets.map((value) => ({ value, label: t(`recipe-preset-${value}`) }))}
                  onChange={(preset) => setChosen({ ...chosen, preset })}
                />
              </Field>
            )}
          </AuthChoice>
        )}
      </div>
    </Dialog>
  );
}
