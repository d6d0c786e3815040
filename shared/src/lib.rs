//! Rules, engine, replay format and messages.
