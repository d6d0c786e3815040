//! Everything that a moderator or the command line can do. Each action goes into the log, with the action that would
//! undo it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, json};
use stackfeud_shared::protocol::RoomCode;

use super::{
    measures::Measure,
    orders::Order,
    record::{ActionError, Actor, Done, Reason, Record},
};
use crate::{
    policy::{ANNOUNCEMENT, Announcement, Choices},
    store::{
        GameId, NewLogEntry, PlayerId, Purpose, Store, StoreError, Token, TournamentError, TournamentId,
        now_ms,
    },
};

const MS_PER_DAY: i64 = 86_400_000;

/// Stored in the log as JSON, so a variant keeps its name and its shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    OnPlayer(PlayerId, Measure),
    RemoveScore(GameId),
    /// For the players whom it counted for.
    RestoreScore(GameId, Vec<PlayerId>),
    CloseRoom(RoomCode),
    /// A named one, by its name.
    RemoveRoom(String),
    /// By its id.
    RemoveTournament(String),
    DeleteLine(RoomCode, u32),
    Announce(Option<Announcement>),
    SetPolicies(Choices),
    Invite {
        uses: u32,
        days: u32,
    },
    WithdrawInvitation(String),
    Resolve {
        report: String,
        resolved: bool,
    },
    /// By the id of its entry in the log.
    Undo(String),
}

pub(crate) async fn perform(
    store: &Store,
    actor: &Actor,
    action: Action,
    reason: &Reason,
) -> Result<Done, ActionError> {
    let (action, is_undo) = match action {
        Action::Undo(entry) => {
            let stored = store.undo_of(&entry).await?.and_then(|json| serde_json::from_str(&json).ok());
            (stored.ok_or(ActionError::CannotUndo)?, true)
        }
        action => (action, false),
    };
    let (record, undo) = action.carry_out(store, actor).await?;
    // One that changed nothing has nothing to undo.
    let undo = undo.filter(|undo| *undo != action);
    Ok(write_down(store, actor, record, reason, is_undo, undo).await?)
}

/// The key of a link that makes its holder the first moderator. `None` if the site has one.
pub(crate) async fn first_moderator_key(store: &Store) -> Result<Option<Token>, StoreError> {
    if !store.moderators().await?.is_empty() {
        return Ok(None);
    }
    Ok(Some(store.invite(Purpose::FirstModerator, 1, now_ms() + MS_PER_DAY).await?.1))
}

/// For an account that has shown such a key. Returns false if someone else was first.
pub(crate) async fn become_first_moderator(store: &Store, account: &PlayerId) -> Result<bool, StoreError> {
    let is_first = store.grant_first_moderator(account).await?;
    if is_first {
        let record = Record::new("first_moderator", format!("grant {account}"));
        write_down(store, &Actor::Moderator(account.clone()), record, &Reason::default(), false, None)
            .await?;
    }
    Ok(is_first)
}

async fn write_down(
    store: &Store,
    actor: &Actor,
    Record { action, subject, detail, done }: Record,
    reason: &Reason,
    is_undo: bool,
    undo: Option<Action>,
) -> Result<Done, StoreError> {
    let entry = NewLogEntry {
        moderator: if let Actor::Moderator(id) = actor { Some(id) } else { None },
        action,
        player: done.player.as_ref().map(|player| &player.id),
        detail: &detail,
        reason: &reason.0,
        is_undo,
        subject: &subject,
        undo: undo.map(|undo| json!(undo).to_string()),
    };
    let logged = store.log_action(entry).await;
    let entry = logged
        .inspect_err(|error| tracing::error!(%error, subject, "an action was taken, but not logged"))?;
    Ok(Done { entry, ..done })
}

/// Gives its name. Its runner finds it gone, and closes its rooms.
async fn remove_tournament(store: &Store, id: &str) -> Result<String, ActionError> {
    let id = TournamentId::parse(id).ok_or(ActionError::NoSuch("tournament"))?;
    let removal = store.change_tournament(&id, |draft| {
        draft.delete = true;
        Ok(draft.tournament.plan().name.clone())
    });
    match removal.await {
        Ok((name, _)) => Ok(name),
        Err(TournamentError::Store(error)) => Err(error.into()),
        Err(_) => Err(ActionError::NoSuch("tournament")),
    }
}

impl Action {
    /// Also gives the action that would undo it.
    async fn carry_out(&self, store: &Store, actor: &Actor) -> Result<(Record, Option<Action>), ActionError> {
        Ok(match self {
            Action::OnPlayer(id, measure) => {
                let player = store.player(id).await?;
                let (mut record, undo) = measure.take(store, actor, &player).await?;
                record.done.player = Some(player);
                (record, undo.map(|undo| Action::OnPlayer(id.clone(), undo)))
            }
            Action::RemoveScore(game) => {
                let players = store.remove_score(game).await?;
                let ids = Vec::from_iter(players.iter().map(|player| player.id.clone()));
                let mut record =
                    Record::new("remove_score", format!("score {game}")).with(json!({ "replay": game }));
                record.done.player = players.into_iter().next();
                if ids.is_empty() {
                    // Asking twice does not take away the undoing of the first time.
                    record.subject.clear();
                }
                (record, (!ids.is_empty()).then(|| Action::RestoreScore(game.clone(), ids)))
            }
            Action::RestoreScore(game, ids) => {
                let mut record =
                    Record::new("restore_score", format!("score {game}")).with(json!({ "replay": game }));
                record.done.player = store.restore_score(game, ids).await?.into_iter().next();
                (record, Some(Action::RemoveScore(game.clone())))
            }
            Action::CloseRoom(code) => {
                Order::CloseRoom(code.clone()).post(store).await?;
                (Record::new("close_room", String::new()).with(json!({ "room": code })), None)
            }
            Action::RemoveRoom(name) => {
                if !store.delete_room(name).await? {
                    return Err(ActionError::NoSuch("room"));
                }
                (Record::new("remove_room", String::new()).with(json!({ "room": name })), None)
            }
            Action::RemoveTournament(id) => {
                let name = remove_tournament(store, id).await?;
                (Record::new("remove_tournament", String::new()).with(json!({ "tournament": name })), None)
            }
            Action::DeleteLine(code, line) => {
                Order::DeleteLine(code.clone(), *line).post(store).await?;
                (Record::new("delete_line", String::new()).with(json!({ "room": code })), None)
            }
            Action::Announce(announcement) => {
                store
                    .change_settings(Map::from_iter([(ANNOUNCEMENT.to_owned(), json!(announcement))]))
                    .await?;
                Order::Reload.post(store).await?;
                let record = |action| Record::new(action, ANNOUNCEMENT.to_owned());
                match announcement {
                    Some(Announcement { text, .. }) => {
                        (record("announce").with(json!({ "text": text })), Some(Action::Announce(None)))
                    }
                    None => (record("end_announcement"), None),
                }
            }
            Action::SetPolicies(choices) => {
                let undo = choices.inverse(Choices::stored(&store.terms().await?.settings));
                store.change_settings(choices.given()).await?;
                Order::Reload.post(store).await?;
                if let Some(days) = choices.chat_log_days {
                    store.shorten_chat_log(days).await?;
                }
                let mut changed = choices.given();
                changed.extend(choices.words.as_ref().map(|words| ("words".to_owned(), words.len().into())));
                (
                    Record::new("set_policies", "policies".into()).with(changed.into()),
                    Some(Action::SetPolicies(undo)),
                )
            }
            Action::Invite { uses, days } => {
                let until = now_ms() + i64::from(*days) * MS_PER_DAY;
                let (id, key) = store.invite(Purpose::SignUp, *uses, until).await?;
                let mut record = Record::new("invite", format!("invitation {id}"))
                    .with(json!({ "uses": uses, "until": until }));
                record.done.secret = Some(key.as_str().to_owned());
                (record, Some(Action::WithdrawInvitation(id)))
            }
            Action::WithdrawInvitation(id) => {
                if !store.withdraw_invitation(id).await? {
                    return Err(ActionError::NoSuch("invitation"));
                }
                (Record::new("withdraw_invitation", format!("invitation {id}")), None)
            }
            Action::Resolve { report, resolved } => {
                let player = store.reported_player(report).await?.ok_or(ActionError::NoSuch("report"))?;
                if matches!(actor, Actor::Moderator(id) if *id == player)
                    && store.moderators().await?.len() > 1
                {
                    return Err(ActionError::OwnReport);
                }
                store.resolve_report(report, *resolved).await?;
                let mut record =
                    Record::new(if *resolved { "resolve" } else { "reopen" }, format!("report {report}"));
                record.done.player = Some(store.player(&player).await?);
                (record, Some(Action::Resolve { report: report.clone(), resolved: !resolved }))
            }
            Action::Undo(_) => return Err(ActionError::CannotUndo),
        })
    }
}
