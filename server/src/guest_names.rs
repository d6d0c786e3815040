//! Names for guests who give none: an adjective and an animal, in the guest's language.

use rand::seq::IndexedRandom;
use stackfeud_shared::PlayerName;

/// Each list is separated by spaces. The Japanese and Korean are machine-translated.
struct Words {
    adjectives: &'static str,
    between: &'static str,
    animals: &'static str,
}

const ENGLISH: Words = Words {
    adjectives: "Amber Bold Brave Brisk Calm Clever Cosmic Daring Deft Eager Fuzzy Gentle Glad Jolly Keen Lucky \
        Merry Mighty Nimble Plucky Quick Quiet Rapid Sharp Sly Snowy Steady Sunny Swift Tidy Witty Zesty",
    between: " ",
    animals: "Badger Beaver Bison Crane Dingo Falcon Ferret Finch Fox Gecko Hare Heron Ibex Koala Lemur Llama \
        Lynx Marten Moose Newt Orca Otter Owl Panda Puffin Raven Robin Seal Tapir Walrus Wombat Yak",
};

const JAPANESE: Words = Words {
    adjectives: "元気な 陽気な 勇敢な 静かな 器用な 身軽な 愉快な 気楽な 素直な 大胆な 冷静な 幸運な 華麗な 不思議な 穏やかな 爽やかな \
        賢い 素早い 優しい 明るい 力強い 鋭い 白い 青い 金色の 銀色の 宇宙の 真夏の 雪国の 月夜の 森の 虹色の",
    between: "",
    animals: "アナグマ ビーバー バイソン ツル ハヤブサ フェレット スズメ キツネ ヤモリ ウサギ ツバメ コアラ リス ラマ ヤマネコ テン \
        ヘラジカ イルカ シャチ カワウソ フクロウ パンダ ペンギン コマドリ アザラシ バク セイウチ ラッコ ヤク クジラ キリン ヒョウ",
};

const KOREAN: Words = Words {
    adjectives: "용감한 씩씩한 차분한 영리한 대담한 날쌘 다정한 즐거운 유쾌한 명랑한 힘찬 재빠른 조용한 예리한 든든한 상냥한 \
        깔끔한 당당한 활기찬 침착한 느긋한 슬기로운 부지런한 반짝이는 포근한 꼼꼼한 늠름한 신나는 하얀 푸른 금빛 은빛",
    between: " ",
    animals: "오소리 비버 들소 두루미 송골매 참새 여우 도마뱀 토끼 제비 코알라 다람쥐 라마 스라소니 담비 사슴 \
        돌고래 범고래 수달 부엉이 판다 펭귄 까치 물범 호랑이 해달 야크 고래 기린 표범 고슴도치 너구리",
};

/// `language` is a tag such as `ko` or `ja-JP`; one without words of its own gets English. `numbered` adds a
/// number, for a second try after a name that someone has claimed.
pub(crate) fn invent(language: Option<&str>, numbered: bool) -> PlayerName {
    let primary = language.and_then(|tag| tag.split('-').next()).unwrap_or_default();
    let words = match primary.to_ascii_lowercase().as_str() {
        "ja" => JAPANESE,
        "ko" => KOREAN,
        _ => ENGLISH,
    };
    let number = if numbered { rand::random_range(10..100_000).to_string() } else { String::new() };
    let name = format!("{}{}{} {number}", any_of(words.adjectives), words.between, any_of(words.animals));
    PlayerName::new(&name).expect("a test shows that the longest words make a valid name")
}

fn any_of(list: &'static str) -> &'static str {
    list.split(' ').collect::<Vec<_>>().choose(&mut rand::rng()).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_words_makes_a_valid_name_with_the_longest_number() {
        for Words { adjectives, between, animals } in [ENGLISH, JAPANESE, KOREAN] {
            for adjective in adjectives.split(' ') {
                for animal in animals.split(' ') {
                    assert!(!adjective.is_empty() && !animal.is_empty());
                    PlayerName::new(&format!("{adjective}{between}{animal} 99999")).unwrap();
                }
            }
        }
    }

    #[test]
    fn a_name_is_in_the_guests_language_or_else_in_english() {
        let ends_within = |language, letters: std::ops::RangeInclusive<char>| {
            invent(language, false).as_str().ends_with(|letter| letters.contains(&letter))
        };
        assert!(ends_within(Some("ko-KR"), '가'..='힣'));
        assert!(ends_within(Some("JA"), 'ァ'..='ー'));
        for language in [None, Some(""), Some("kok"), Some("de")] {
            assert!(ends_within(language, 'a'..='z'));
        }
    }
}
