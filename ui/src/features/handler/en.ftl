handler-title = Handler code
handler-heading = A handler for this tool
handler-about = One file with no dependencies. It verifies each request, validates the arguments and replies in the platform's shape. Put your work in its “run” function.
handler-language = Language of the code
handler-copy = Copy code
handler-save = Save as file…
handler-saved = Saved { $path }
