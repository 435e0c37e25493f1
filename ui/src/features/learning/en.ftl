lesson-adopt = Use for this toolset
lesson-adopted = Saved in the toolset’s settings
lesson-open-settings = Open the toolset’s settings
lesson-unsaved = The toolset’s settings have unsaved edits, which are not used here. They stay, and the form will ask about any that this changes.
lesson-envelope = The body that will be saved
