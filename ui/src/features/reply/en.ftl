## A text

reply-show-exact = Exact
reply-show-indented = Format
reply-not-indented = This text cannot be indented: it is too large, or is not plain JSON.
reply-text-empty = Empty
reply-text-cut = Showing the first { $shown } of { $total } characters. Copy takes them all.
reply-text-more = Show more

## A tree

reply-views = Show as
reply-view-tree = Tree
reply-view-text = Text
reply-find = Find in the reply
reply-match = { $number } of { $total }
reply-no-match = Not found
reply-previous = Previous match
reply-next = Next match
reply-expand-all = Expand all
reply-collapse-all = Collapse all
reply-object = { $count ->
    [one] { $count } field
   *[other] { $count } fields
}
reply-array = { $count ->
    [one] { $count } item
   *[other] { $count } items
}
reply-copy-value = Copy value
reply-copy-pointer = Copy pointer

## Choosing fields

reply-choose-fields = Choose fields
reply-tick-all = Tick all
reply-tick-none = Untick all
reply-share = in { $some } of { $all }
reply-no-fields = This reply has no fields to choose from.

reply-section = Reply
reply-gets = The model gets
reply-gets-all = The model gets the whole reply
reply-gets-nothing = The model gets no fields
reply-choose = Choose
reply-give-all = Whole reply
reply-add = Type a field
reply-remove = Remove { $pointer }
reply-pointer = Pointer to a field
reply-pointer-hint = A JSON pointer, with * for every item. Enter adds it.
reply-send-first = Or send a test call, and tick the fields in its reply.
