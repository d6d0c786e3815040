//! The policies for chat, words, names and who may play.

use serde_json::json;
use tempfile::NamedTempFile;

use super::{Club, chat, text};
use crate::harness::socket::Socket;

on_both_sites!(
    the_word_list_holds_for_names_chat_and_rooms,
    chat_can_be_limited_to_phrases_and_names_to_generated_ones,
    accounts_only_sends_guests_away_and_an_invitation_lets_one_sign_up,
);

async fn the_word_list_holds_for_names_chat_and_rooms(club: &Club) {
    club.set_policies(json!({ "words": ["дура", "étron", "ばか", "toad"] })).await;
    let mut pupil = club.guest("Ada").await;
    pupil.create("versus").await;
    for line in ["ты ДУРА", "Étron !", "お前はばかだよ", "t 0 a d"] {
        assert_eq!(pupil.refusal(chat(line)).await, "listed_word", "{line}");
    }
    pupil.ask(chat("процедура"), "chat").await;

    assert_eq!(club.greet(json!({ "name": "MrToad" })).await, "listed_word");
    assert_eq!(club.greet(json!({ "name": "Toadstool" })).await, "welcome");
    assert_eq!(pupil.refusal(json!({ "type": "rename", "name": "T0AD" })).await, "listed_word");
    let (_, account) = club.account("Bo").await;
    for (token, route, body) in [
        ("", "POST me/claim", json!({ "name": "Toad", "password": "correct horse" })),
        (&account, "PUT me/name", json!({ "name": "Toad" })),
        (&account, "POST tournaments", json!({ "name": "Toad Cup", "format": "single" })),
        (&account, "POST named-rooms", json!({ "name": "toad-hall" })),
        (&account, "POST named-rooms", json!({ "name": "hall", "description": "For toad" })),
    ] {
        club.call(token, route, body).await.assert_error(400, "listed_word");
    }
    // What is too long never reaches the list.
    let long = "toad ".repeat(700);
    for (route, body, code) in [
        ("POST tournaments", json!({ "name": long, "format": "single" }), "bad_settings"),
        ("POST named-rooms", json!({ "name": long }), "bad_name"),
        ("POST named-rooms", json!({ "name": "hall", "description": long }), "bad_settings"),
    ] {
        club.call(&account, route, body).await.assert_error(400, code);
    }
    let mut owner = Socket::hello(&club.hall.ws_url(), json!({ "token": account })).await;
    let named = json!({ "type": "create_room", "mode": "versus", "name": "toad" });
    assert_eq!(owner.refusal(named).await, "listed_word");
    let named = json!({ "type": "create_room", "mode": "versus", "name": long });
    assert_eq!(owner.refusal(named).await, "bad_name");
}

async fn chat_can_be_limited_to_phrases_and_names_to_generated_ones(club: &Club) {
    club.set_policies(json!({ "chat": "phrases", "generated_names": true })).await;
    let mut pupil = club.guest("Chosen").await;
    assert_ne!(pupil.last("welcome")["player"]["name"], "Chosen");
    let phrase = pupil.expect("policies").await["phrases"][0].clone();
    pupil.create("versus").await;
    assert_eq!(pupil.refusal(chat("my own words")).await, "phrases_only");
    pupil.ask(chat(text(&phrase)), "chat").await;
    assert_eq!(pupil.refusal(json!({ "type": "rename", "name": "Chosen" })).await, "generated_names");
    let claim = json!({ "name": "Chosen", "password": "correct horse" });
    club.call(&pupil.token(), "POST me/claim", claim.clone()).await.assert_error(403, "generated_names");
    let newcomer = club.call("", "POST me/claim", claim).await.json();
    assert_ne!(text(&newcomer["player"]["name"]), "Chosen");

    club.set_policies(json!({ "chat": "off" })).await;
    assert_eq!(pupil.refusal(chat(text(&phrase))).await, "chat_off");
}

async fn accounts_only_sends_guests_away_and_an_invitation_lets_one_sign_up(club: &Club) {
    let mut guest = club.guest("Ada").await;
    club.set_policies(json!({ "accounts_only": true, "sign_up": "invitation" })).await;
    assert_eq!(guest.closed().await.as_deref(), Some("accounts_only"));
    assert_eq!(club.greet(json!({})).await, "accounts_only");
    assert_eq!(club.greet(json!({ "token": guest.token() })).await, "accounts_only");

    let key = club.act("POST invitations", json!({ "uses": 1, "days": 1 })).await["secret"].clone();
    let sign_up = async |name: &str, invitation| {
        let body = json!({ "name": name, "password": "correct horse", "invitation": invitation });
        club.call("", "POST me/claim", body).await
    };
    sign_up("Bo", None).await.assert_error(403, "invitation_required");
    // A sign-up that fails does not use the invitation up.
    sign_up("Teacher", Some(&key)).await.assert_error(409, "name_taken");
    let token = sign_up("Bo", Some(&key)).await.json()["token"].clone();
    assert_eq!(club.greet(json!({ "token": token })).await, "welcome");
    sign_up("Cy", Some(&key)).await.assert_error(403, "bad_invitation");
}

#[tokio::test]
async fn a_policy_from_a_flag_holds_and_cannot_be_changed_on_the_page() {
    let words = NamedTempFile::new().unwrap();
    std::fs::write(&words, "# ours\ntoad\n").unwrap();
    let club = Club::alone(&["--chat", "off", "--word-list", words.path().to_str().unwrap()]).await;
    let change = club.call(&club.teacher, "PUT admin/policies", json!({ "chat": "on" })).await;
    assert!(change.assert_error(409, "set_by_flag").contains("--chat"));
    club.set_policies(json!({ "words": ["newt"] })).await;
    for name in ["Toad", "Newt"] {
        assert_eq!(club.greet(json!({ "name": name })).await, "listed_word");
    }
    assert_eq!(club.hall.get("/api/v1/server").await.json()["policies"]["chat"], "off");
}
