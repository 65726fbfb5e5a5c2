//! The library in a browser's worker. All that crosses is JSON, whose types are in `web/src/questions.ts`.

mod host;
mod request;
