secret-label-signing = Секрет подписи
secret-label-credential = Токен или пароль
secret-label-credential-agentblit = API-ключ
secret-issued-retell = Его выдаёт Retell: скопируйте ключ из личного кабинета.
secret-remove = Удалить секрет
secret-remove-title = Удалить этот секрет?
secret-remove-body = Он сразу будет стёрт с этого компьютера, вернуть его нельзя.
secret-rotating = Прежний секрет пока хранится
secret-rotating-body = Вызовы подписываются новым. Обработчик должен принимать оба, пока не завершатся задачи, начатые со старым; проверка это покажет.
secret-end-rotation = Завершить смену
secret-end-rotation-title = Завершить смену секрета?
secret-end-rotation-body = Tooldesk сотрёт прежний секрет. Уберите его и из обработчика.

secret-lost-title = { $count ->
    [1] Секрет был введён, но не сохранён
   *[other] Секреты были введены, но не сохранены
}
secret-lost-body = В черновике секреты не хранятся. Введите заново: { $names }.
secret-lost-entered = Введено заново: { $names }. Осталось сохранить.
secret-lost-here = Введённое здесь значение не было сохранено. Введите его заново.
secret-lost-dismiss = Больше не напоминать
secret-lost-of-environment = секрет окружения «{ $name }»
secret-lost-of-instance = { $key } экземпляра «{ $name }»

secrets-unused = Неиспользуемые секреты
secrets-unused-of-tool = Сейчас они никуда не отправляются и хранятся на случай, если вы восстановите прежнюю версию.
secrets-unused-of-toolset = Сейчас они никуда не отправляются и хранятся на случай, если вы вернёте прежние настройки.
secrets-unused-remove = Удалить: { $name }

unsaved-left-out = Несохранённые изменения не попадут в файл
unsaved-left-out-body = В файл записывается только сохранённое. Чтобы добавить изменения, откройте и сохраните каждый из пунктов.
