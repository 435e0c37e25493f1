## Linking

linkfile-link = Связать с файлом…
linkfile-link-other = Связать с другим файлом…
linkfile-link-title = Связать «{ $name }» с файлом
linkfile-about = Файл — рабочая копия набора. Сохранение записывает в него, а правка в редакторе или смена ветки сразу видна здесь.
linkfile-in-file = В файле, открытым текстом
linkfile-in-file-list = Инструменты, настройки, окружения, переменные и сценарии. Их прочитает любой, у кого есть файл.
linkfile-in-vault = В зашифрованном хранилище
linkfile-in-vault-list = Секреты, черновики, версии, история и копия определений.
linkfile-existing-hint = Существующий файл будет прочитан, а не перезаписан. Если он отличается от набора, Tooldesk сначала спросит.
linkfile-choose = Выбрать существующий…
linkfile-create = Создать файл…
linkfile-create-title = Создать файл набора
linkfile-pick = Открыть файл набора
linkfile-filter = Файлы наборов (YAML, JSON)
linkfile-filter-all = Все файлы
linkfile-opening = Читаем файл…
linkfile-linked = Набор связан с { $name }.
linkfile-linked-title = Набор «{ $toolset }» связан с { $name }
linkfile-done = Готово
linkfile-unlink = Отвязать файл…
linkfile-unlink-title = Отвязать { $name }?
linkfile-unlink-body = Набор останется в хранилище таким, как сейчас, а файл — на своём месте. Изменения больше не будут переходить между ними.
linkfile-unlink-action = Отвязать
linkfile-section = Связанный файл
linkfile-section-about = Держите набор в файле рядом с обработчиком, чтобы делиться им через git. Секреты остаются в хранилище.
linkfile-stays = Файл { $name } останется на диске.
call-title-linked-confirm-adopt = Привести набор к содержимому файла?
call-action-linked-confirm-adopt = Связать
call-title-linked-confirm-leave = Связать с другим файлом?
call-action-linked-confirm-leave = Связать

## The file's state

linkfile-state = связан
linkfile-copy-path = Скопировать путь
linkfile-last-good = Действует последнее исправное состояние

## Changes that wait for consent

linkfile-waiting = { $count ->
    [one] { $count } изменение в файле ждёт вашего согласия
    [few] { $count } изменения в файле ждут вашего согласия
   *[other] { $count } изменений в файле ждут вашего согласия
}
linkfile-review = Посмотреть
linkfile-review-command = Посмотреть изменения файла, ждущие согласия
linkfile-waiting-title = Изменения, которые ждут вашего согласия
linkfile-waiting-about = Они есть в файле, но пока не действуют. Отметьте те, с которыми согласны. Всё остальное уже принято.
linkfile-waiting-none = Больше ничего не ждёт согласия.
linkfile-waiting-hint = Неотмеченные изменения продолжат ждать, файл останется прежним.
linkfile-kind-permission = ослабляет
linkfile-kind-origin = переносит секрет
linkfile-kind-command = запускает программу
linkfile-tick-all = Отметить все ({ $count })
linkfile-tick-none = Снять отметки
linkfile-later = Не сейчас
linkfile-accept = { $count ->
    [0] Принять
    [one] Принять { $count } изменение
    [few] Принять { $count } изменения
   *[other] Принять { $count } изменений
}
