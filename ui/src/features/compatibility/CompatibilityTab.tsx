import { ArrowRight, ChevronDown, ChevronRight, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  type Finding,
  type FixEffect,
  type LintStanding,
  type LintVerdict,
  type Remark,
  type SchemaFix,
  type Severity,
  useCommand,
} from "../../api";
import { Badge, Button, Dialog, DiffView, Findings, Hint, Loaded, Stack, type Tone, toast } from "../../components";
import { say, t } from "../../i18n";
import { useDraft } from "../../state";
import styles from "./compatibility.module.css";
import { ToolsetAdvice } from "./ToolsetAdvice";
import { useVerdicts } from "./verdicts";

interface Offer {
  fix: SchemaFix;
  about: string;
}

export default function CompatibilityTab(): ReactNode {
  const verdicts = useVerdicts(0);
  const { id } = useDraft();
  const [offer, setOffer] = useState<Offer>();
  return (
    <Stack>
      {id !== null && <ToolsetAdvice tool={id} />}
      <Hint>{t("compatibility-about")}</Hint>
      <Loaded query={verdicts}>
        {(all) => {
          // The verdicts are read first. Only what the user must mend starts open, or else the platform's advice.
          const hasRefusal = all.some(({ standing }) => standing === "refused");
          return all.map((verdict) => (
            <Verdict
              key={verdict.target}
              verdict={verdict}
              startsOpen={hasRefusal ? verdict.standing === "refused" : verdict.target === null}
              onOffer={setOffer}
            />
          ));
        }}
      </Loaded>
      {offer && <FixDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </Stack>
  );
}

const SEVERITIES: Severity[] = ["error", "warning", "note"];
const STANDING_TONES: Record<LintStanding, Tone> = { as_it_is: "success", on_export: "success", refused: "danger" };

function StandingBadge({ standing }: { standing: LintStanding }): ReactNode {
  return <Badge tone={STANDING_TONES[standing]}>{say({ code: "lint-standing", args: { standing } })}</Badge>;
}

/** Red is kept for what the user must mend. What an export mends is as grave as its rewrite. */
function shown({ finding, rewrite }: Remark, isExported: boolean): Finding {
  return rewrite && isExported ? { ...finding, severity: rewrite.lossy ? "warning" : "note" } : finding;
}

interface VerdictProps {
  verdict: LintVerdict;
  startsOpen: boolean;
  onOffer: (offer: Offer) => void;
}

function Verdict({ verdict, startsOpen, onOffer }: VerdictProps): ReactNode {
  const { target, label, standing, remarks } = verdict;
  const [open, setOpen] = useState(startsOpen);
  const lines = new Map(remarks.map((remark) => [shown(remark, target !== null), remark]));
  const graded = (severity: Severity): Finding[] => [...lines.keys()].filter((line) => line.severity === severity);
  const count = (severity: Severity): number => graded(severity).length;
  const fixable = remarks.filter(({ rewrite }) => rewrite?.safe).length;
  const Chevron = open ? ChevronDown : ChevronRight;

  function remedy({ finding, rewrite }: Remark): ReactNode {
    if (!rewrite && !finding.basis) return null;
    const about = rewrite ? say(rewrite.message) : "";
    return (
      <>
        {rewrite && target && <span className={styles.remedy}>{t("compatibility-on-export", { change: about })}</span>}
        <span className={styles.actions}>
          {rewrite?.safe && (
            <Button size="small" icon={Wrench} onClick={() => onOffer({ fix: { target, finding }, about })}>
              {t("compatibility-fix")}
            </Button>
          )}
          {finding.basis && (
            <span className={styles.remedy}>
              {t("compatibility-basis", { basis: say({ code: "lint-basis", args: { basis: finding.basis } }) })}
            </span>
          )}
        </span>
      </>
    );
  }

  return (
    <section className={styles.verdict} aria-label={label} data-target={target ?? "platform"}>
      <div className={styles.heading}>
        <h2>
          <button type="button" aria-expanded={open} disabled={remarks.length === 0} onClick={() => setOpen(!open)}>
            <Chevron aria-hidden />
            {label}
          </button>
        </h2>
        {target === null && <span className="muted small">{t("compatibility-own")}</span>}
        <StandingBadge standing={standing} />
        {count("error") > 0 && (
          <span className="muted small">{t("compatibility-problems", { count: count("error") })}</span>
        )}
        {count("error") === 0 && count("warning") > 0 && (
          <Badge tone="warning">{t("compatibility-warnings", { count: count("warning") })}</Badge>
        )}
        {open && fixable > 1 && (
          <Button
            size="small"
            className={styles.fixAll}
            onClick={() =>
              onOffer({ fix: { target, finding: null }, about: t("compatibility-fix-all-about", { label }) })
            }
          >
            {t("compatibility-fix-all", { count: fixable })}
          </Button>
        )}
      </div>
      {open && remarks.length > 0 && (
        <>
          <Findings
            findings={SEVERITIES.flatMap(graded)}
            action={(finding) => remedy(lines.get(finding) ?? { finding, rewrite: null })}
          />
          {target === "gemini" && <Hint>{t("compatibility-gemini")}</Hint>}
        </>
      )}
    </section>
  );
}

function FixDialog({ offer, onClose }: { offer: Offer; onClose: () => void }): ReactNode {
  const { toolset, tool, edit } = useDraft();
  const effects = useCommand("fix_effects", { toolset, tool, fix: offer.fix });
  const fixed = useCommand("fix_schema", { schema: tool.input_schema, fix: offer.fix }, { pure: true });

  function apply(): void {
    if (!fixed.data || !effects.data) return;
    edit({ input_schema: fixed.data.schema });
    toast(t("compatibility-applied"));
    onClose();
  }

  return (
    <Dialog
      title={t("compatibility-fix-title")}
      description={offer.about}
      size="wide"
      onClose={onClose}
      onSubmit={apply}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" disabled={!fixed.data || !effects.data}>
            {t("compatibility-apply")}
          </Button>
        </>
      }
    >
      <Loaded query={fixed}>
        {({ diff }) => (
          <Loaded query={effects}>
            {(all) => (
              <Stack>
                <Effects effects={all} />
                <DiffView lines={diff} />
              </Stack>
            )}
          </Loaded>
        )}
      </Loaded>
    </Dialog>
  );
}

function Effects({ effects }: { effects: FixEffect[] }): ReactNode {
  if (effects.length === 0) return <Hint>{t("compatibility-no-effects")}</Hint>;
  return (
    <section className={styles.effects} aria-label={t("compatibility-effects")}>
      <strong>{t("compatibility-effects")}</strong>
      {effects.map(({ label, before, after }, index) => (
        <div key={index} className={styles.actions}>
          <span className={styles.affected}>{label}</span>
          <StandingBadge standing={before} />
          <ArrowRight role="img" aria-hidden={false} aria-label={t("compatibility-becomes")} />
          <StandingBadge standing={after} />
        </div>
      ))}
    </section>
  );
}
