//! Unicode has two spellings of `é`: one character, or `e` and a combining accent. They look the same.
//!
//! Full normalisation needs large tables. This one has the letters of Europe's Latin, Greek and Cyrillic alphabets.

use std::borrow::Cow;

/// For each combining accent, pairs of a letter and that letter with the accent.
const ACCENTS: [(char, &str); 14] = [
    ('\u{300}', "AÀEÈIÌOÒUÙaàeèiìoòuùЕЀИЍеѐиѝ"),
    ('\u{301}', "AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźΑΆΕΈΗΉΙΊΟΌΥΎΩΏαάεέηήιίοόυύωώГЃКЌгѓкќ"),
    ('\u{302}', "AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷ"),
    ('\u{303}', "AÃNÑOÕaãnñoõIĨiĩUŨuũ"),
    ('\u{304}', "AĀaāEĒeēIĪiīOŌoōUŪuū"),
    ('\u{306}', "AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуў"),
    ('\u{307}', "CĊcċEĖeėGĠgġIİZŻzż"),
    ('\u{308}', "AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋЕЁІЇеёії"),
    ('\u{30a}', "AÅaåUŮuů"),
    ('\u{30b}', "OŐoőUŰuű"),
    ('\u{30c}', "CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzž"),
    ('\u{326}', "SȘsșTȚtț"),
    ('\u{327}', "CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţ"),
    ('\u{328}', "AĄaąEĘeęIĮiįUŲuų"),
];

/// The text with each of those letters as one character.
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    // In UTF-8, all of these accents start with this byte.
    if !text.as_bytes().contains(&0xCC) {
        return text.into();
    }
    let mut result = String::new();
    for next in text.chars() {
        let joined = ACCENTS.iter().find(|(accent, _)| *accent == next).and_then(|(_, pairs)| {
            let mut pairs = pairs.chars().step_by(2).zip(pairs.chars().skip(1).step_by(2));
            pairs.find(|&(letter, _)| result.ends_with(letter))
        });
        if joined.is_some() {
            result.pop();
        }
        result.push(joined.map_or(next, |(_, accented)| accented));
    }
    result.into()
}
