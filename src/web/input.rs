//! The shapes of JavaScript arguments, each checked once, with errors that name the field.
//!
//! Only named fields are read, and nothing recursively, so no argument can cost much time or memory.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::error::{Error, Rule};

/// A value, and its path for messages.
pub struct Field {
    value: JsValue,
    path: String,
}

impl Field {
    pub fn new(value: JsValue, path: &str) -> Self {
        Self { value, path: path.into() }
    }

    pub fn value(&self) -> &JsValue {
        &self.value
    }

    pub fn wrong(&self, expected: &str) -> Error {
        Error::field(
            &self.path,
            format!("{} {expected}", if self.value.is_undefined() { "is missing: it must be" } else { "must be" }),
        )
    }

    /// Checks that this is an object whose keys are all `known`. A misspelt setting must not pass as its default.
    pub fn object(&self, known: &[&str]) -> Result<&Self, Error> {
        if !self.value.is_object() || Array::is_array(&self.value) {
            return Err(self.wrong(&format!("an object with the fields {}", known.join(", "))));
        }
        let mut keys = Object::keys(self.value.unchecked_ref::<Object>()).into_iter().filter_map(|key| key.as_string());
        match keys.find(|key| !known.contains(&key.as_str())) {
            Some(key) => {
                let key: String = key.chars().take(40).collect();
                Err(Error::field(
                    &self.path,
                    format!("has an unknown field \"{key}\": its fields are {}", known.join(", ")),
                ))
            }
            None => Ok(self),
        }
    }

    pub fn get(&self, key: &str) -> Self {
        let value = Reflect::get(&self.value, &key.into()).unwrap_or_default();
        let is_top = matches!(self.path.as_str(), "scene" | "options");
        Self { value, path: if is_top { key.into() } else { format!("{}.{key}", self.path) } }
    }

    /// Reads a field that may be left out.
    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&Self) -> Result<T, Error>) -> Result<Option<T>, Error> {
        Some(self.get(key)).filter(|field| !field.value.is_undefined()).map(|field| read(&field)).transpose()
    }

    pub fn number(&self) -> Result<f64, Error> {
        self.value
            .as_f64()
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.wrong("a finite number").under(Rule::BeFinite))
    }

    pub fn whole(&self) -> Result<u32, Error> {
        let number = self.value.as_f64().filter(|&number| f64::from(number as u32) == number);
        let rule = Rule::BeWhole { low: 0, high: u32::MAX };
        number.map(|number| number as u32).ok_or_else(|| self.wrong("a whole number, zero or more").under(rule))
    }

    pub fn flag(&self) -> Result<bool, Error> {
        self.value.as_bool().ok_or_else(|| self.wrong("true or false"))
    }

    pub fn text(&self) -> Result<String, Error> {
        let text = self.value.dyn_ref::<js_sys::JsString>().ok_or_else(|| self.wrong("text"))?;
        // Longer text is refused further on; cutting it here keeps a huge string out of the module's memory.
        Ok(text.slice(0, 4096).into())
    }

    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Error> {
        let text = self.text().unwrap_or_default();
        choices.iter().find(|(name, _)| *name == text).map(|&(_, choice)| choice).ok_or_else(|| {
            self.wrong(&format!(
                "one of \"{}\"",
                choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("\", \"")
            ))
        })
    }

    pub fn list<T>(&self, most: usize, read: fn(&Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let list = self.value.dyn_ref::<Array>().filter(|list| list.length() as usize <= most);
        let list = list.ok_or_else(|| self.wrong(&format!("a list of at most {most} entries")))?;
        list.iter()
            .enumerate()
            .map(|(index, value)| read(&Self { value, path: format!("{}[{index}]", self.path) }))
            .collect()
    }

    pub fn pair<T>(&self, read: fn(&Self) -> Result<T, Error>) -> Result<[T; 2], Error> {
        if self.value.dyn_ref::<Array>().is_none_or(|list| list.length() != 2) {
            return Err(self.wrong("a list of two entries, for x and y"));
        }
        self.list(2, read)?.try_into().map_err(|_| self.wrong("a list of two entries, for x and y"))
    }
}
