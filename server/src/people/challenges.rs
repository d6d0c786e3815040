//! Challenges: making, answering and ending them, whichever nodes their two players are on.
//!
//! A challenge to someone who has blocked its sender runs its course like any other. It is only never delivered.

use std::sync::Arc;
use std::time::Duration;

use stackfeud_room::{RoomKind, shutting_down};
use stackfeud_shared::protocol::{AllSettings, ErrorCode, Refusal};
use tokio::time::Instant;

use super::book::{Book, ChallengeMessage, Entry};
use super::letter::{Challenge, ChallengeLetter, Letter, Outcome, Reason};
use super::presence::Person;
use super::site::{People, encode};
use crate::limits::Network;
use crate::lock::lock;
use crate::refusals::Refused;
use crate::store::{Player, PlayerId, random_id};

/// Time for news to get from one node to another.
const SPREAD: Duration = Duration::from_millis(1500);
/// As long as a new room waits for its first member.
const MATCHED_KEPT: Duration = Duration::from_secs(15);

impl People {
    pub(crate) fn challenge(
        self: &Arc<Self>,
        from: &Player,
        network: Network,
        to: PlayerId,
        settings: AllSettings,
    ) -> Result<(), Refused> {
        if to == from.id || self.online.has_blocked(&from.id, &to) {
            let why = "You cannot challenge yourself, or someone whom you have blocked.";
            return Err(ErrorCode::NotAllowed.because(why).into());
        }
        if self.rooms.grace_left().is_some() {
            return Err(shutting_down().into());
        }
        self.rates.challenges.charge(from.id.clone())?;
        self.rates.challenges_by_network.charge(network)?;
        let from = Person::away(from);
        if self.outbox.is_none() || self.find_visible(&to).is_some() {
            return Ok(self.open_challenge(from, network, &to, settings)?);
        }
        // They may have just come, to another node.
        let people = Arc::clone(self);
        tokio::spawn(async move {
            tokio::time::sleep(SPREAD).await;
            let sender = from.id.clone();
            if let Err(refusal) = people.open_challenge(from, network, &to, settings) {
                people.online.tell(&sender, None, Refused::from(refusal).report_about("challenge").into());
            }
        });
        Ok(())
    }

    pub(crate) fn answer_challenge(
        &self,
        player: &PlayerId,
        id: String,
        accept: bool,
    ) -> Result<(), Refusal> {
        let book = &mut *lock(&self.book);
        book.get_open(&id).filter(|entry| entry.challenge.to.id == *player).ok_or_else(no_such_challenge)?;
        let answer = if accept {
            ChallengeLetter::Accepted(id)
        } else {
            ChallengeLetter::Ending(id, Reason::Declined)
        };
        self.post_challenge(book, answer);
        Ok(())
    }

    pub(crate) fn withdraw_challenge(&self, player: &PlayerId, id: String) -> Result<(), Refusal> {
        let book = &mut *lock(&self.book);
        book.get_open(&id)
            .filter(|entry| entry.challenge.from.id == *player)
            .ok_or_else(no_such_challenge)?;
        self.post_challenge(book, ChallengeLetter::Ending(id, Reason::Withdrawn));
        Ok(())
    }

    /// The player has a match to go to. Ends their search and their challenges, on every node.
    pub(crate) fn call_away(&self, player: &PlayerId) {
        self.post_challenge(&mut lock(&self.book), ChallengeLetter::CalledAway(player.clone()));
    }

    /// What a new socket has missed of the player's challenges. Only a page is told again of its room.
    pub(crate) fn challenges_of(&self, player: &PlayerId, is_page: bool) -> Vec<String> {
        let book = lock(&self.book);
        let own = book.0.values().filter(|entry| entry.challenge.involves(player));
        let heard = own.filter(|entry| !self.online.has_blocked(player, &entry.challenge.from.id));
        let repeat = |Entry { challenge, opened, matched, .. }: &Entry| match matched {
            None => {
                Some(encode(&challenge.offer(player, self.challenge_time.saturating_sub(opened.elapsed()))))
            }
            Some((code, _)) => {
                is_page.then(|| encode(&ChallengeMessage::Matched { code, challenge: &challenge.id }))
            }
        };
        heard.filter_map(repeat).collect()
    }

    /// Takes a challenge off the screens of a player who is about to block its sender, who is told nothing.
    pub(super) fn hide_challenge(&self, from: &PlayerId, to: &PlayerId) {
        let book = lock(&self.book);
        for Entry { challenge, .. } in book.open() {
            if challenge.from.id == *from && challenge.to.id == *to {
                self.tell(to, &challenge.ending(to, &Outcome::Over(Reason::Withdrawn)));
            }
        }
    }

    /// Ends the challenges whose time is up, or one of whose players has gone.
    pub(super) fn end_stale_challenges(&self) {
        let book = &mut *lock(&self.book);
        book.0.retain(|_, entry| entry.matched.as_ref().is_none_or(|(_, at)| at.elapsed() < MATCHED_KEPT));
        let stale: Vec<_> = book
            .open()
            .filter_map(|entry| Some((entry.challenge.id.clone(), self.why_over(entry)?)))
            .collect();
        for (id, reason) in stale {
            if self.decides(book, &id) {
                self.end_challenge(book, id, reason);
            } else {
                self.read_challenge(book, ChallengeLetter::Closed(id, Outcome::Over(reason)));
            }
        }
    }

    fn why_over(&self, Entry { challenge, opened, .. }: &Entry) -> Option<Reason> {
        if challenge.node != self.node.as_str() {
            // The node that should have said so has died, or its letter was lost.
            let age = opened.elapsed().checked_sub(SPREAD)?;
            let is_orphan = !lock(&self.elsewhere).is_alive(&challenge.node);
            return is_orphan
                .then_some(Reason::Withdrawn)
                .or((age > self.challenge_time).then_some(Reason::Expired));
        }
        if self.rooms.grace_left().is_some() || !self.is_connected(&challenge.from.id) {
            Some(Reason::Withdrawn)
        } else if self.find_visible(&challenge.to.id).is_none() {
            Some(Reason::Offline)
        } else {
            (opened.elapsed() >= self.challenge_time).then_some(Reason::Expired)
        }
    }

    /// Someone who appears offline, someone who is away and someone who never existed all give the same answer.
    fn open_challenge(
        &self,
        from: Person,
        network: Network,
        to: &PlayerId,
        settings: AllSettings,
    ) -> Result<(), Refusal> {
        let id = random_id();
        let Some(to) = self.find_visible(to) else {
            self.tell(
                &from.id,
                &ChallengeMessage::ChallengeOver { challenge: &id, reason: Reason::Offline, player: to },
            );
            return Ok(());
        };
        let book = &mut *lock(&self.book);
        book.check_room_for(&from.id, &to.id)?;
        let challenge = Challenge { id: id.clone(), node: self.node.as_str().to_owned(), from, to, settings };
        self.post_challenge(book, ChallengeLetter::Opened(Box::new(challenge)));
        book.0.entry(id).and_modify(|entry| entry.network = Some(network));
        Ok(())
    }

    /// The book stays locked through all that follows from a letter, so one player cannot be matched twice.
    fn post_challenge(&self, book: &mut Book, letter: ChallengeLetter) {
        self.send_to_other_nodes(|| Letter::Challenge(letter.clone()));
        self.read_challenge(book, letter);
    }

    pub(super) fn read_challenge(&self, book: &mut Book, letter: ChallengeLetter) {
        match letter {
            ChallengeLetter::Opened(challenge) => {
                self.tell_both(&challenge, |player| encode(&challenge.offer(player, self.challenge_time)));
                let entry =
                    Entry { challenge: *challenge, opened: Instant::now(), network: None, matched: None };
                book.0.insert(entry.challenge.id.clone(), entry);
            }
            ChallengeLetter::Accepted(id) => self.accept(book, id),
            ChallengeLetter::Ending(id, reason) => self.end_challenge(book, id, reason),
            ChallengeLetter::Closed(id, outcome) => {
                let Some(entry) = book.0.remove(&id) else { return };
                self.tell_both(&entry.challenge, |player| encode(&entry.challenge.ending(player, &outcome)));
                if let Outcome::Matched(code) = outcome {
                    book.0.insert(id, Entry { matched: Some((code, Instant::now())), ..entry });
                }
            }
            ChallengeLetter::CalledAway(player) => self.free(book, &player, None),
        }
    }

    /// Every node frees whoever has accepted without waiting for the room, so that nothing else takes them meanwhile.
    fn accept(&self, book: &mut Book, id: String) {
        let Some(entry) = book.get_open(&id) else { return };
        let (Challenge { from, to, settings, .. }, network) = (entry.challenge.clone(), entry.network);
        self.free(book, &to.id, Some(&id));
        if !self.decides(book, &id) {
            return;
        }
        match self.rooms.open(&RoomKind::versus(settings), network) {
            Ok(room) => {
                self.post_challenge(book, ChallengeLetter::Closed(id, Outcome::Matched(room.code)));
                self.post_challenge(book, ChallengeLetter::CalledAway(from.id));
            }
            Err(refusal) => {
                self.end_challenge(book, id, Reason::Withdrawn);
                let text = Refused::from(refusal).report_about("challenge");
                [from.id, to.id]
                    .into_iter()
                    .for_each(|to| self.post(Letter::Text { to, text: text.clone() }));
            }
        }
    }

    /// Ends the player's search here, and those of their challenges that this node decides, but for one.
    fn free(&self, book: &mut Book, player: &PlayerId, but: Option<&str>) {
        self.quick_match.call_off(player);
        let open = book.open().map(|entry| &entry.challenge);
        let others: Vec<_> = open
            .filter(|challenge| challenge.involves(player) && Some(challenge.id.as_str()) != but)
            .map(|challenge| (challenge.id.clone(), challenge.from.id == *player))
            .collect();
        for (id, is_own) in others {
            self.end_challenge(book, id, if is_own { Reason::Withdrawn } else { Reason::Declined });
        }
    }

    /// Does nothing on a node that does not decide it.
    fn end_challenge(&self, book: &mut Book, id: String, reason: Reason) {
        if self.decides(book, &id) {
            self.post_challenge(book, ChallengeLetter::Closed(id, Outcome::Over(reason)));
        }
    }

    fn decides(&self, book: &Book, id: &str) -> bool {
        book.get_open(id).is_some_and(|entry| entry.challenge.node == self.node.as_str())
    }

    /// On this node.
    fn tell_both(&self, Challenge { from, to, .. }: &Challenge, text: impl Fn(&PlayerId) -> String) {
        self.online.tell(&from.id, None, text(&from.id).into());
        self.online.tell(&to.id, Some(&from.id), text(&to.id).into());
    }
}

fn no_such_challenge() -> Refusal {
    ErrorCode::NoSuchChallenge.because("You have no such challenge open.")
}
