## Вход

vault-ui-opening = Открываем хранилище… Если система просит разблокировать связку ключей, ответьте ей.
vault-ui-create-title = Придумайте парольную фразу
vault-ui-create-about = Tooldesk шифрует ваши инструменты и секреты. Системной связки для ключа не нашлось, поэтому фразу нужно будет вводить при каждом запуске.
vault-ui-create = Создать хранилище
vault-ui-retry-keyring = Ещё раз проверить связку
vault-ui-why-no-keyring = Почему не связка ключей?
vault-ui-unlock-title = Откройте хранилище
vault-ui-unlock = Открыть
vault-ui-passphrase = Парольная фраза
vault-ui-passphrase-new = Новая парольная фраза
vault-ui-passphrase-again = Повторите фразу
vault-ui-passphrase-hint = Надёжная фраза — это четыре или больше несвязанных слов.
vault-ui-stuck-title = Хранилище не открылось
vault-ui-use-key = Ввести ключ восстановления
vault-ui-recover-title = Восстановление доступа
vault-ui-recover-about = Ключ восстановления вернёт все инструменты и историю. Секреты из утраченной связки будут помечены, чтобы вы ввели их заново.
vault-ui-recover-passphrase = Дальше открывать парольной фразой, а не связкой ключей
vault-ui-recover = Восстановить
vault-ui-back = Назад
vault-ui-no-key = У меня нет ключа
vault-ui-start-over = Начать новое хранилище
vault-ui-start-over-about = Прежнее хранилище переедет в отдельную папку на случай, если ключ найдётся. Ничего не удаляется. Новое будет пустым: восстановите в него резервную копию или импортируйте файлы наборов.
vault-ui-set-aside = Отложить прежнее хранилище
vault-ui-continue = Продолжить
vault-ui-lost-title = Секреты, которые нужно ввести заново
vault-ui-lost-about = Все инструменты на месте, но секрет, пропавший вместе с записью в связке ключей, нужно ввести заново. До тех пор вызовы, которым он нужен, не отправляются.
vault-ui-lost-end-rotation = Завершить смену
vault-ui-lost-enter = Ввести заново
vault-ui-lost-banner = Нечитаемых секретов: { $count }. Вызовы, которым они нужны, не отправляются.

## Защита

vault-ui-title = Хранилище
vault-ui-opens-with = Открывается
vault-ui-opens-with-keyring = Системной связкой ключей
vault-ui-opens-with-passphrase = Парольной фразой
vault-ui-folder = Папка
vault-ui-key = Ключ восстановления
vault-ui-key-is-saved = Сохранён
vault-ui-key-not-saved = Ещё не сохранён
vault-ui-banner-keyring = Сохраните ключ восстановления. Он откроет хранилище, если связка ключей пропадёт.
vault-ui-banner-passphrase = Сохраните ключ восстановления. Он откроет хранилище, если вы забудете парольную фразу.
vault-ui-show-key = Показать ключ восстановления
vault-ui-later = Позже
vault-ui-key-about = Храните его в менеджере паролей или на бумаге, не на этом компьютере. Тот, у кого есть и ключ, и папка хранилища, сможет его прочитать.
vault-ui-key-limits = Ключ возвращает инструменты и историю, но не секреты из утраченной связки. Секреты сохраняет резервная копия.
vault-ui-key-saved = Ключ сохранён
vault-ui-use-passphrase = Перейти на парольную фразу…
vault-ui-change-passphrase = Сменить парольную фразу…
vault-ui-passphrase-about = Tooldesk будет спрашивать её при каждом запуске и ничего не оставит в связке ключей. Ключ восстановления не изменится.
vault-ui-set-passphrase = Задать фразу
vault-ui-passphrase-set = Теперь хранилище открывается новой парольной фразой.
vault-ui-use-keyring = Перейти на связку ключей
vault-ui-use-keyring-about = Ключ и секреты переедут в системную связку. Пока вы в системе, хранилище будет открываться без вопросов, а парольная фраза перестанет действовать.
vault-ui-move = Перенести

## Резервные копии

vault-ui-backups = Резервные копии
vault-ui-back-up = Создать резервную копию…
vault-ui-backup-title = Резервная копия хранилища
vault-ui-backup-about = Один зашифрованный файл со всеми наборами, секретами, версиями и вызовами. Он восстанавливается на любом компьютере по фразе, которую вы ему зададите.
vault-ui-save-file = Сохранить файл…
vault-ui-backup-saved = Файл сохранён
vault-ui-backup-next = Храните и передавайте парольную фразу отдельно от файла. Без неё его не откроет никто, даже вы.
vault-ui-done = Готово
vault-ui-sharing = Передача коллеге
vault-ui-share = Поделиться с секретами…
vault-ui-share-title = Поделиться набором «{ $name }» с секретами
vault-ui-share-about = Один зашифрованный файл с сохранёнными инструментами, сценариями и секретами этого набора, без истории. Коллега откроет его командой «Восстановить из копии».
vault-ui-restore = Восстановить из копии…
vault-ui-restore-title = Восстановление из копии
vault-ui-restore-about = Подойдёт резервная копия или набор, которым с вами поделились. Сначала вы увидите, что в файле.
vault-ui-file = Файл
vault-ui-choose-file = Выбрать…
vault-ui-clash = Уже есть в хранилище: { $names }
vault-ui-clash-keep_both = Оставить оба
vault-ui-clash-keep_both-hint = К именам восстановленных наборов добавится номер.
vault-ui-clash-replace = Заменить
vault-ui-clash-replace-hint = Нынешние наборы будут удалены вместе с секретами и историей.
vault-ui-restore-now = Восстановить
vault-ui-restoring = Восстанавливаем
vault-ui-restored = Восстановлено наборов: { $count }.

## История, сертификаты и диагностика

vault-ui-history = История
vault-ui-limit = Предельный размер
vault-ui-no-limit = Без ограничения
vault-ui-history-size = { $count ->
    [one] { $count } вызов занимает
    [few] { $count } вызова занимают
   *[other] { $count } вызовов занимают
} { $size }. Сверх предела самые старые вызовы удаляются.
vault-ui-clear = Очистить всю историю
vault-ui-clear-title = Удалить историю всех наборов?
vault-ui-clear-about = Доставки в очереди останутся. Отменить это нельзя.
vault-ui-trim-title = Удалить самые старые вызовы?
vault-ui-trim-about = История уже больше этого предела. Отменить это нельзя.
vault-ui-ca = Центры сертификации
vault-ui-ca-about = Вызовы по HTTPS доверяют системным центрам и тем, что вы добавите здесь файлом PEM: например, корпоративному или от mkcert.
vault-ui-ca-add = Добавить сертификат…
vault-ui-ca-remove = Больше не доверять { $name }
vault-ui-ca-count = { $count ->
    [one] { $count } сертификат
    [few] { $count } сертификата
   *[other] { $count } сертификатов
}
vault-ui-health = Диагностика
vault-ui-health-about = Проверяет связку ключей, базу данных, секреты, настройки прокси и сертификатов. Ничего не отправляет.
vault-ui-health-run = Запустить диагностику
vault-ui-health-fix = Удалить лишние записи
