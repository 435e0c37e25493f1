deleted-title = Удалённые
deleted-link = Удалённые · { $count }
deleted-about = Удалённый инструмент хранится здесь 30 дней с секретами, сценариями, несохранёнными правками и версиями.
deleted-none = В «Удалённых» пусто
deleted-none-body = Сюда попадают инструменты, которые удалили вы, импорт или обновление из каталога.
deleted-at = Удалён { $time }
deleted-days-left = { $count ->
    [one] ещё { $count } день
    [few] ещё { $count } дня
   *[other] ещё { $count } дней
}
deleted-cases = { $count ->
    [one] { $count } сценарий
    [few] { $count } сценария
   *[other] { $count } сценариев
}
deleted-secrets = { $count ->
    [one] { $count } секрет
    [few] { $count } секрета
   *[other] { $count } секретов
}
deleted-restore = Вернуть
deleted-restore-all = Вернуть все
deleted-restored = { $count ->
    [1] Инструмент { $name } возвращён.
   *[other] Возвращено инструментов: { $count }.
}
deleted-renamed = { $old } возвращён как { $name }: его имя занял другой инструмент.
deleted-destroy = Удалить навсегда
deleted-destroy-title = Удалить «{ $name }» навсегда?
deleted-destroy-body = { $count ->
    [1] Его
   *[other] Их
} секреты, сценарии, несохранённые правки и версии тоже будут стёрты. История останется. Отменить это нельзя.
deleted-empty = Очистить…
deleted-empty-title = { $count ->
    [one] Удалить { $count } инструмент навсегда?
    [few] Удалить { $count } инструмента навсегда?
   *[other] Удалить { $count } инструментов навсегда?
}

## Moving tools here

deleted-move-body = { $count ->
    [1] Он попадёт в «Удалённые», откуда его
   *[other] Они попадут в «Удалённые», откуда их
} можно вернуть в течение 30 дней с секретами, сценариями и версиями. Доставки в очереди будут отменены.
deleted-moved = { $count ->
    [1] Инструмент { $names } перемещён в «Удалённые».
   *[other] Перемещено в «Удалённые» инструментов: { $count }.
}
deleted-undo = Отменить

## A tool that came here while it was open

deleted-open-title = Инструмент перемещён в «Удалённые»
deleted-open-body = Если он пропал при смене ветки, то вернётся вместе с ней.
deleted-open-with-edits = Несохранённые правки остаются с ним. Если он пропал при смене ветки, то вернётся вместе с ней.
