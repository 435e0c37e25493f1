try-asking = Giving the result to { $label }…
try-busy = This choice is being sent already.
try-gone = This choice is no longer held. Try the prompt again.
try-model-edited = The model "{ $label }" has been edited since it made this choice. Try the prompt again.
try-tool-deleted = { $tool } has been deleted since the model chose it, so it was not called.
try-tool-withdrawn = { $tool } has been blocked, disabled or hidden since the model chose it, so it was not called.
try-no-such-tool = There is no tool { $tool }.
