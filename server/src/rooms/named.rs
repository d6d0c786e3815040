//! Named rooms: founding and editing one, its password, and keeping an open one in step with the database.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use stackfeud_room::{Arrival, Charter, Memory};
use stackfeud_shared::protocol::{AllSettings, ErrorCode, NodeName, Refusal, RoomCode};
use stackfeud_shared::{ChatText, PlayerName, TextError};

use super::handle::{RoomHandle, RoomRequest};
use super::outbox::Deliveries;
use super::registry::Registry;
use crate::limits::{Network, Rates};
use crate::passwords;
use crate::policy::Policy;
use crate::refusals::Refused;
use crate::store::{
    Founding, MAX_ROOMS_OWNED, NamedRoom, NewRoom, Player, PlayerId, RoomEdit, RoomId, Store, StoreError,
};
use crate::timer::every;

const MAX_HOSTS: usize = 20;
const FOLLOW_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct NamedRooms {
    pub(super) store: Store,
    pub(super) rates: Arc<Rates>,
    pub(super) registry: Arc<Registry>,
    pub(super) node: NodeName,
}

/// A room to found. An empty description or password is none.
#[derive(Deserialize, schemars::JsonSchema)]
pub(crate) struct Proposal {
    pub(crate) name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    password: String,
}

/// What is left out stays as it is.
#[derive(Deserialize, schemars::JsonSchema)]
pub(crate) struct Amendment {
    description: Option<String>,
    password: Option<String>,
    hosts: Option<Vec<String>>,
    #[serde(default)]
    lift_kicks: bool,
}

impl Proposal {
    pub(crate) fn check_words(&self, policy: &Policy, owner: &PlayerId) -> Result<(), Refused> {
        let (name, description) = (read_name(&self.name)?, read_description(&self.description)?);
        [name.as_str(), &description].into_iter().try_for_each(|text| policy.check_writing(owner, text))
    }
}

impl Amendment {
    pub(crate) fn check_words(&self, policy: &Policy, owner: &PlayerId) -> Result<(), Refused> {
        self.description.iter().try_for_each(|text| policy.check_writing(owner, &read_description(text)?))
    }
}

impl NamedRooms {
    /// Writes the room down, and opens nothing.
    pub(crate) async fn found(
        &self,
        owner: &Player,
        proposal: Proposal,
        settings: AllSettings,
        asker: Network,
    ) -> Result<RoomCode, Refused> {
        if !owner.claimed {
            return Err(ErrorCode::RoomNeedsAccount.because("Only an account can own a room.").into());
        }
        let (name, description) = (read_name(&proposal.name)?, read_description(&proposal.description)?);
        self.rates.room_edits.charge(owner.id.clone())?;
        let room = NewRoom {
            name,
            owner: owner.id.clone(),
            description,
            password_hash: self.hash(&proposal.password, asker).await?,
            node: self.node.clone(),
            memory: Memory::new(settings).encode(),
        };
        let refusal = match self.store.found_room(&room).await? {
            Founding::Made(id) => return Ok(id.code_at(&self.node)),
            Founding::NameTaken => ErrorCode::RoomNameTaken.because("Another room has that name."),
            Founding::TooMany => {
                ErrorCode::TooManyNamedRooms.because(format!("An account can own {MAX_ROOMS_OWNED} rooms."))
            }
        };
        Err(refusal.into())
    }

    /// The caller has checked that it is the owner who asks.
    pub(crate) async fn amend(
        &self,
        room: &NamedRoom,
        change: Amendment,
        asker: Network,
    ) -> Result<(), Refused> {
        let description = change.description.as_deref().map(read_description).transpose()?;
        let hosts = change.hosts.map(|ids| read_hosts(&ids, &room.owner)).transpose()?;
        self.rates.room_edits.charge(room.owner.clone())?;
        let password_hash = match &change.password {
            Some(password) => Some(self.hash(password, asker).await?),
            None => None,
        };
        let edit = RoomEdit { description, password_hash, hosts, lift_kicks: change.lift_kicks };
        self.store.edit_room(&room.id, &edit).await?;
        self.follow_now(&room.id).await;
        Ok(())
    }

    pub(crate) async fn delete(&self, room: &NamedRoom) -> Result<(), StoreError> {
        self.store.delete_room(&room.name).await?;
        self.follow_now(&room.id).await;
        Ok(())
    }

    pub(crate) async fn code_for(&self, name: &str) -> Result<RoomCode, Refused> {
        let unknown = || ErrorCode::NoSuchRoom.because("There is no room of that name.");
        Ok(self.code_of(&self.store.named_room(name).await?.ok_or_else(unknown)?).await?)
    }

    /// It names the node where the room was last open, or this one if that is dead.
    pub(crate) async fn code_of(&self, room: &NamedRoom) -> Result<RoomCode, StoreError> {
        let stays = room.node == self.node || self.store.is_node_alive(room.node.as_str()).await?;
        Ok(room.id.code_at(if stays { &room.node } else { &self.node }))
    }

    /// Joins any room. The password costs a hash, so it is looked at only if the room asks for it.
    pub(crate) async fn join(
        &self,
        room: &RoomHandle,
        mut arrival: Arrival,
        password: Option<&str>,
        asker: Network,
    ) -> Result<Deliveries, Refused> {
        match (room.join(arrival.clone()).await, password) {
            (Err(refusal), Some(password)) if refusal.code == ErrorCode::RoomPassword => {
                arrival.knows_password =
                    Some(self.check_password(RoomId::of(&room.code), password, asker).await?);
                Ok(room.join(arrival).await?)
            }
            (joined, _) => Ok(joined?),
        }
    }

    /// Gives the revision of the room at which it was right.
    async fn check_password(&self, id: RoomId, password: &str, asker: Network) -> Result<u32, Refused> {
        let rates = &self.rates;
        let room = self.store.named_rooms_by_id(std::slice::from_ref(&id)).await?.pop().ok_or_else(gone)?;
        let Some(hash) = &room.password_hash else { return Ok(room.revision) };
        rates.wrong_room_passwords_by_network.charge((id.clone(), asker))?;
        rates.password_hashes.charge(asker)?;
        rates.wrong_room_passwords.charge(id.clone())?;
        if !passwords::verify(password, hash).await.map_err(busy)? {
            return Err(ErrorCode::RoomPassword.because("That is not this room's password.").into());
        }
        rates.wrong_room_passwords.refund(&id);
        rates.wrong_room_passwords_by_network.refund(&(id, asker));
        Ok(room.revision)
    }

    async fn hash(&self, password: &str, asker: Network) -> Result<Option<String>, Refused> {
        if password.is_empty() {
            return Ok(None);
        }
        if !passwords::is_acceptable(password) {
            let (least, most) = passwords::LENGTH.into_inner();
            return Err(ErrorCode::BadSettings
                .because(format!("password: it has {least} to {most} characters"))
                .into());
        }
        self.rates.password_hashes.charge(asker)?;
        Ok(Some(passwords::hash(password).await.map_err(busy)?))
    }

    /// Passes on edits, deletions and the owner's ban, whichever process made them, until the future is dropped.
    pub(super) async fn follow_on(&self) {
        let mut timer = every(FOLLOW_EVERY);
        let mut told = HashMap::new();
        loop {
            timer.tick().await;
            self.follow(self.registry.all_where(RoomId::is_named), &mut told).await;
        }
    }

    async fn follow_now(&self, id: &RoomId) {
        self.follow(Vec::from_iter(self.registry.get(&id.code_at(&self.node))), &mut HashMap::new()).await;
    }

    /// `told` has the charters that the rooms were last sent. A read that fails is made up for by the next.
    async fn follow(&self, open: Vec<RoomHandle>, told: &mut HashMap<RoomId, Charter>) {
        let ids: Vec<_> = open.iter().map(|room| RoomId::of(&room.code)).collect();
        let Ok(stored) = self.store.named_rooms_by_id(&ids).await else { return };
        let charters: HashMap<_, _> = stored.iter().map(|room| (room.id.clone(), charter_of(room))).collect();
        for (room, id) in open.iter().zip(&ids) {
            match charters.get(id) {
                Some(charter) if told.get(id) == Some(charter) => {}
                Some(charter) => room.send(RoomRequest::Charter(Box::new(charter.clone()))).await,
                None => room.send(RoomRequest::Close(Box::new(gone()))).await,
            }
        }
        *told = charters;
    }
}

pub(super) fn charter_of(room: &NamedRoom) -> Charter {
    let mut charter = Charter::default();
    (charter.name, charter.owner) = (room.name.clone(), room.owner.to_string());
    charter.hosts = room.hosts.iter().map(PlayerId::to_string).collect();
    (charter.revision, charter.pardoned_in) = (room.revision, room.pardoned_in);
    charter.locked_in = room.password_hash.as_ref().map(|_| room.locked_in);
    charter
}

/// As a player's name, and fit to be one part of an address.
fn read_name(text: &str) -> Result<PlayerName, Refusal> {
    let refusal = |why: String| ErrorCode::BadName.because(format!("That name cannot be used: {why}."));
    let name = PlayerName::chosen(text).map_err(|error| refusal(error.to_string()))?;
    let folded = name.folded();
    if folded.contains(['/', '\\', '?', '#', '%']) || folded.chars().all(|c| c == '.') {
        return Err(refusal(r"it goes into a link, so it cannot have / \ ? # or %, or be only dots".into()));
    }
    Ok(name)
}

/// As a line of chat, or empty.
fn read_description(text: &str) -> Result<String, Refusal> {
    match ChatText::new(text) {
        Ok(text) => Ok(text.into_string()),
        Err(TextError::Empty) => Ok(String::new()),
        Err(error) => Err(ErrorCode::BadSettings.because(format!("description: {error}"))),
    }
}

fn read_hosts(ids: &[String], owner: &PlayerId) -> Result<Vec<PlayerId>, Refusal> {
    let hosts = ids.iter().filter(|id| *id != owner.as_str()).map(|id| PlayerId::parse(id));
    let hosts = hosts.collect::<Option<Vec<_>>>().filter(|hosts| hosts.len() <= MAX_HOSTS);
    hosts.ok_or_else(|| ErrorCode::BadSettings.because(format!("hosts: at most {MAX_HOSTS} ids of players")))
}

fn gone() -> Refusal {
    ErrorCode::NoSuchRoom.because("This room has been removed.")
}

fn busy(_: passwords::Busy) -> Refusal {
    ErrorCode::RateLimited.because("Too many passwords are being checked. Try again in a moment.")
}
