use tooldesk_core::{json::JsonText, model::Destination};

use crate::{
    calls::CallTarget,
    checkup::{CheckupPlan, CheckupReport, plan_checkup},
    editing::OpenForm,
};

commands! { |desk, job|
    /// Those of the first case that should succeed, or else an example.
    checkup_arguments(form: OpenForm, destination: Destination) -> JsonText =
        crate::checkup::checkup_arguments(&form.target(desk, destination)?);
    checkup_plan(form: OpenForm, destination: Destination, arguments: JsonText) -> CheckupPlan =
        plan_checkup(&form.target(desk, destination)?, &arguments);
    checkup(form: OpenForm, destination: Destination, arguments: JsonText, instance: Option<String>, fast_forward: bool) -> CheckupReport = {
        let target = CallTarget { instance, ..form.target(desk, destination)? };
        let mut report = desk.checkup(job, target, Some(arguments), fast_forward).await?;
        for call in report.probes.iter_mut().flat_map(|probe| &mut probe.calls) {
            desk.held.hold_long_texts(&mut call.run, crate::held::Lifetime::WhileUsed);
        }
        Ok(report)
    };
}
