import { LockKeyhole } from "lucide-react";
import { type ReactNode, useState } from "react";
import { asFindings, errorText, type Problem, useAction, type WayIn } from "../../api";
import { Button, Callout, Checkbox, ErrorState, Field, LinkButton, Row, Segmented, TextArea } from "../../components";
import { LANGUAGE_NAMES, LANGUAGES, language, t } from "../../i18n";
import { usePreferences } from "../../state";
import { openVaultDialog } from "./dialogs";
import { PassphraseField, useNewPassphrase } from "./passphrases";
import styles from "./vault.module.css";

interface Props {
  problem: Problem;
  wayIn: WayIn;
  retrying: boolean;
  /** Asks the engine for the vault's state again. */
  onRetry: () => unknown;
}

type Detour = "recover" | "startOver" | null;
type ScreenProps = Props & { onDetour: (detour: Detour) => void };

export default function ClosedVault(props: Props): ReactNode {
  const [detour, setDetour] = useState<Detour>(null);
  const usual = { new_passphrase: Create, passphrase: Unlock, recovery_key: Stuck, start_over: Stuck, none: Stuck };
  const Shown = detour ? { recover: Recover, startOver: StartOver }[detour] : usual[props.wayIn];
  return <Shown {...props} onDetour={setDetour} />;
}

interface FormProps {
  title: string;
  description?: string;
  action: string;
  busy: boolean;
  onSubmit: () => unknown;
  /** The other ways on, each a label and what it does. */
  links?: readonly (readonly [string, () => unknown] | false)[];
  children?: ReactNode;
}

function Form({ title, description, action, busy, onSubmit, links = [], children }: FormProps): ReactNode {
  return (
    <form
      className={styles.card}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Row spread align="start">
        <span className={styles.emblem}>
          <LockKeyhole aria-hidden />
        </span>
        <Segmented
          aria-label={t("settings-language")}
          value={language()}
          options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
          onChange={(chosen) => usePreferences.setState({ language: chosen })}
        />
      </Row>
      <h1>{title}</h1>
      {description && <p className="muted">{description}</p>}
      {children}
      <Row wrap gap={16}>
        <Button type="submit" variant="primary" busy={busy}>
          {action}
        </Button>
        {links
          .filter((link) => link !== false)
          .map(([label, follow]) => (
            <LinkButton key={label} onClick={() => follow()}>
              {label}
            </LinkButton>
          ))}
      </Row>
    </form>
  );
}

function Create({ problem, onRetry }: ScreenProps): ReactNode {
  const passphrase = useNewPassphrase();
  const create = useAction("unlock_vault", { onSuccess: () => onRetry() });
  return (
    <Form
      title={t("vault-ui-create-title")}
      description={t("vault-ui-create-about")}
      action={t("vault-ui-create")}
      busy={create.pending}
      onSubmit={() => passphrase.confirmed() && create.run({ passphrase: passphrase.value })}
      links={[[t("vault-ui-retry-keyring"), onRetry]]}
    >
      {passphrase.fields}
      <ErrorState error={create.error} />
      <details className="small muted">
        <summary>{t("vault-ui-why-no-keyring")}</summary>
        {errorText(problem)}
      </details>
    </Form>
  );
}

function Unlock({ onRetry, onDetour }: ScreenProps): ReactNode {
  const [passphrase, setPassphrase] = useState("");
  const unlock = useAction("unlock_vault", { onSuccess: () => onRetry() });
  return (
    <Form
      title={t("vault-ui-unlock-title")}
      action={t("vault-ui-unlock")}
      busy={unlock.pending}
      onSubmit={() => unlock.run({ passphrase })}
      links={[[t("vault-ui-use-key"), () => onDetour("recover")]]}
    >
      <PassphraseField value={passphrase} onChange={setPassphrase} findings={asFindings(unlock.error)} autoFocus />
    </Form>
  );
}

function Stuck({ problem, wayIn, retrying, onRetry, onDetour }: ScreenProps): ReactNode {
  return (
    <Form
      title={t("vault-ui-stuck-title")}
      action={t("ui-retry")}
      busy={retrying}
      onSubmit={onRetry}
      links={[
        wayIn === "recovery_key" && [t("vault-ui-use-key"), () => onDetour("recover")],
        wayIn === "start_over" && [t("vault-ui-start-over"), () => onDetour("startOver")],
      ]}
    >
      <Callout tone="warning">{errorText(problem)}</Callout>
    </Form>
  );
}

function Recover({ wayIn, onRetry, onDetour }: ScreenProps): ReactNode {
  const [key, setKey] = useState("");
  const [withPassphrase, setWithPassphrase] = useState(wayIn === "passphrase");
  const passphrase = useNewPassphrase({ autoFocus: false, label: t("vault-ui-passphrase-new") });
  const recover = useAction("recover_vault", {
    onSuccess: (lost) => {
      if (lost.length > 0) openVaultDialog("lostSecrets");
      onRetry();
    },
  });

  function submit(): void {
    if (withPassphrase && !passphrase.confirmed()) return;
    void recover.run({ recovery_key: key, passphrase: withPassphrase ? passphrase.value : null });
  }

  return (
    <Form
      title={t("vault-ui-recover-title")}
      description={t("vault-ui-recover-about")}
      action={t("vault-ui-recover")}
      busy={recover.pending}
      onSubmit={submit}
      links={[
        [t("vault-ui-back"), () => onDetour(null)],
        [t("vault-ui-no-key"), () => onDetour("startOver")],
      ]}
    >
      <Field label={t("vault-ui-key")}>
        <TextArea code autoFocus value={key} onChange={setKey} />
      </Field>
      <Checkbox label={t("vault-ui-recover-passphrase")} checked={withPassphrase} onChange={setWithPassphrase} />
      {withPassphrase && passphrase.fields}
      <ErrorState error={recover.error} />
    </Form>
  );
}

function StartOver({ onRetry, onDetour }: ScreenProps): ReactNode {
  const setAside = useAction("start_over");

  async function proceed(): Promise<void> {
    await onRetry();
    onDetour(null);
  }

  if (setAside.data) {
    const moved = t("vault-set-aside", { path: setAside.data });
    return (
      <Form
        title={t("vault-ui-start-over")}
        description={moved}
        action={t("vault-ui-continue")}
        busy={false}
        onSubmit={proceed}
      />
    );
  }
  return (
    <Form
      title={t("vault-ui-start-over")}
      description={t("vault-ui-start-over-about")}
      action={t("vault-ui-set-aside")}
      busy={setAside.pending}
      onSubmit={() => setAside.run({})}
      links={[[t("vault-ui-back"), () => onDetour(null)]]}
    >
      <ErrorState error={setAside.error} />
    </Form>
  );
}
