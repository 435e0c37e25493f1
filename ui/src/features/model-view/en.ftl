model-view-title = What the model sees
model-view-about = The saved tools that a new job on { $platform } would load, exactly as the model gets them.
model-view-reserved = List the names in the agent's Virtual MCP
model-view-loaded = Loaded: { $count }
model-view-left-out = Left out: { $count }
model-view-size = { $count ->
    [one] { $shown } character
   *[other] { $shown } characters
} of the model's context
model-view-schema = Schema of { $name }
model-view-no-description = It has no description, so the model has only the name to go by.
model-view-empty = The model would see no tools
model-view-empty-next = Add a tool, or import some.
