//! The library in a browser's worker. All that crosses is JSON, whose types `web/src/protocol.ts` has too.

mod describe;
mod host;
mod question;
