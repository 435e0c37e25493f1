secret-label-signing = Секрет подписи
secret-label-credential = Токен или пароль
secret-label-credential-agentblit = API-ключ
secret-remove = Удалить секрет
secret-remove-title = Удалить этот секрет?
secret-remove-body = Он сразу будет стёрт с этого компьютера, вернуть его нельзя.
secret-remove-bridgemcp = В самом BridgeMCP убрать секрет нельзя: чтобы отключить подпись там, удалите инструмент и создайте его заново.
secret-rotating = Прежний секрет пока хранится
secret-rotating-body = Вызовы подписываются новым. Обработчик должен принимать оба, пока не завершатся задачи, начатые со старым; проверка это покажет.
secret-end-rotation = Завершить смену
secret-end-rotation-title = Завершить смену секрета?
secret-end-rotation-body = Tooldesk сотрёт прежний секрет. Уберите его и из обработчика.

unsaved-left-out = Несохранённые изменения не попадут в файл
unsaved-left-out-body = В файл записывается только сохранённое. Чтобы добавить изменения, откройте и сохраните каждый из пунктов.
