use tooldesk_core::{
    learning::ChosenPlaces,
    limits,
    model::{Destination, Run, RunId, ToolsetId, Trigger},
};
use tooldesk_vault::IncomingRow;

use crate::incoming::{IncomingLesson, ListenerStatus, PassTo, ShownIncoming};

commands! { |desk, job|
    listeners() -> Vec<ListenerStatus> = Ok(desk.listener_statuses());
    /// For a toolset that is listening on this port already, it changes where requests are passed on to.
    listen(toolset: ToolsetId, port: u16, pass_to: PassTo) -> ListenerStatus = desk.start_listening(toolset, port, pass_to).await;
    stop_listening(toolset: ToolsetId) -> () = {
        desk.stop_listening(toolset).await;
        Ok(())
    };
    /// Where a listener on this port would pass requests to the tools' own URLs, if anywhere.
    own_handler(toolset: ToolsetId, port: u16) -> Option<String> = desk.own_handler(toolset, port);

    incoming(toolset: ToolsetId) -> Vec<IncomingRow> = desk.incoming(toolset, limits::INCOMING_KEPT as u32);
    incoming_count(toolset: ToolsetId) -> u32 = desk.vault()?.incoming_count(toolset);
    incoming_request(id: RunId) -> ShownIncoming =
        desk.incoming_request(id).map(|shown| ShownIncoming { run: desk.held.shortened(shown.run), ..shown });
    /// There is none where only a masked copy of the request is left.
    incoming_lesson(id: RunId, choices: ChosenPlaces) -> Option<IncomingLesson> = desk.incoming_lesson(id, &choices);
    paste_request(toolset: ToolsetId, text: String, pass_to: PassTo) -> Run = desk.paste_request(toolset, &text, pass_to);
    /// The run is an incoming one, unless only a masked request was left to rebuild the calls from.
    send_incoming_again(id: RunId, destination: Destination) -> Run =
        desk.send_incoming_again(job, id, crate::Again { destination: Some(destination), ..Default::default() }, Trigger::Window)
            .await.map(|run| desk.held.shortened(run));
    delete_incoming(toolset: ToolsetId, only: Option<RunId>) -> () = desk.delete_incoming(toolset, only);
}
