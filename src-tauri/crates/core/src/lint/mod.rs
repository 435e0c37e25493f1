//! What each platform and model vendor would make of a tool.
