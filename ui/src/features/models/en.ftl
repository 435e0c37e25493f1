models-ui-title = Models
models-ui-about = Your own models, for trying which tool they pick. Nothing is sent to one until you press Try or run trials. They are in no export or shared toolset.
models-ui-manage = Model settings
models-ui-add = Add a model
models-ui-choose = Choose a model
models-ui-chosen = chosen
models-ui-no-key = no key
models-ui-edit = Edit { $label }
models-ui-delete = Delete { $label }
models-ui-delete-title = Delete the model “{ $label }”?
models-ui-delete-key = Its key is deleted with it.
models-ui-none = Try needs a model of your own, local or hosted.
models-ui-gone = The chosen model has been deleted. Choose another.

## The form

models-ui-start-from = Start from
models-ui-label = Label
models-ui-api = API
models-ui-api-openai = OpenAI-compatible
models-ui-api-anthropic = Anthropic
models-ui-api-gemini = Gemini
models-ui-url = Base URL
models-ui-name = Model name
models-ui-name-hint = As its server spells it.
models-ui-name-like = As its server spells it, like { $example }.
models-ui-key = API key
models-ui-key-optional = a local server may need none

## What goes where

models-ui-nothing-yet = Saving sends nothing.
models-ui-goes = Try sends your prompt and the tools' definitions to { $origin }. A tool's result goes there only if you send its call.
models-ui-goes-local = Try sends your prompt and the tools' definitions to { $origin }, on this computer. A tool's result goes there only if you send its call.
models-ui-goes-unknown = Try sends your prompt and the tools' definitions to this server. A tool's result goes there only if you send its call.
models-ui-findings = { $count ->
    [one] The { $api } API needs 1 change to the definitions
   *[other] The { $api } API needs { $count } changes to the definitions
}
models-ui-sends = Try sends your prompt and { $what } to { $origin }.
models-ui-sends-local = Try sends your prompt and { $what } to { $origin }, on this computer.
models-ui-load = { $count ->
    [one] { $count } definition
   *[other] { $count } definitions
} ({ $tokens })
models-ui-load-uncounted = the tools' definitions
