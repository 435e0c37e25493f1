shell-command-crashed = Tooldesk ran into a fault of its own and stopped this action. Try again, and report it if it comes back.
shell-browser-failed = The browser did not open: { $cause }. Copy the address into it yourself.
shell-copy-failed = The text was not copied: { $cause }. Try again.

## The native menu

menu-file = File
menu-edit = Edit
menu-go = Go
menu-help = Help
menu-new-tool = New tool
menu-new-toolset = New toolset…
menu-open-file = Open a toolset file…
menu-save = Save
menu-import = Import and export
menu-settings = Settings
menu-quit = Quit
menu-palette = Command palette
menu-search = Search tools
menu-history = History
menu-queue = Queue
menu-toolset = Toolset settings
menu-demo = Try the demo
menu-shortcuts = Keyboard shortcuts

## Standard output

cli-output-unwritten = The result could not be written to standard output: { $cause }. Whatever else the command did stays done.
cli-value-unwritten = The value could not be written to standard output, so nothing was changed: { $cause }.

## Only on macOS, in the system's own words

menu-about = About Tooldesk
menu-services = Services
menu-hide = Hide Tooldesk
menu-hide-others = Hide Others
menu-show-all = Show All
menu-quit-tooldesk = Quit Tooldesk
menu-undo = Undo
menu-redo = Redo
menu-cut = Cut
menu-copy = Copy
menu-paste = Paste
menu-select-all = Select All
menu-window = Window
menu-minimize = Minimize
menu-zoom = Zoom
menu-full-screen = Full Screen
menu-close-window = Close Window
