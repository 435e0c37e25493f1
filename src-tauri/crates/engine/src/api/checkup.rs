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
    checkup(form: OpenForm, destination: Destination, arguments: JsonText, instance: Option<String>, fast_forward: bool) -> CheckupReport =
        desk.checkup(job, CallTarget { instance, ..form.target(desk, destination)? }, Some(arguments), fast_forward).await;
}
