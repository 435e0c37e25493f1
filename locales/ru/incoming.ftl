## Приём запросов

incoming-not-http = Наборы { $platform } работают по MCP, поэтому обычных запросов для приёма у них нет.
incoming-port-in-use = Порт { $port } занят — возможно, вашим обработчиком или другим приёмником. Выберите другой порт.
incoming-port-unavailable = Не удалось открыть порт { $port }: { $cause }
incoming-to-itself = { $origin } — это сам приёмник. Выберите для него другой порт, не тот, что у обработчика.
incoming-listening = Запросы принимаются на { $address } и передаются на { $origin }. Направьте сюда туннель; Ctrl-C — остановить.
incoming-listening-only = Запросы принимаются на { $address }, записываются и получают ответ 501. Чтобы передавать их обработчику, укажите --env или --origin. Ctrl-C — остановить.
incoming-adopt-hint = Чтобы настроить набор по настоящему запросу: tooldesk listen "{ $toolset }" --port { $port } --capture | tooldesk signature "{ $toolset }" --adopt
incoming-capture-to-terminal = --capture выводит запрос вместе с секретами, поэтому в терминал не пишет. Передайте вывод в «tooldesk signature».
incoming-refused = Отклонено: { $count }. { $cause }
incoming-unrecorded = Обработано, но не записано: { $count }. { $cause }
incoming-backlog-full = Запросы приходили быстрее, чем их удавалось сохранять.
incoming-none = Входящих запросов нет.
incoming-not-received = Это вызов самого Tooldesk, а не входящий запрос.

## Собственные ответы приёмника

incoming-too-large = Тело запроса больше { $limit } МиБ.
incoming-too-often = За секунду пришло больше { $count } запросов.
incoming-too-many = Одновременно выполняется больше { $count } запросов.
incoming-too-many-connections = Одновременно открыто больше { $count } соединений.
incoming-too-slow = Тело запроса не пришло за { $seconds } с.
incoming-unreadable = Не удалось прочитать запрос как HTTP: { $cause }
incoming-not-a-path = В запросе указан не путь. Приёмник — не прокси.
incoming-from-page = Запрос отправила веб-страница. Приёмник принимает запросы только от серверов.
incoming-public-name = В запросе публичное имя с портом самого приёмника: так мог бы обратиться сайт. Задайте туннелю другой внешний порт.
incoming-loop = Запрос отправлен на тот же адрес, куда его нужно передать. Передавайте запросы обработчику, а не в туннель.
incoming-no-handler = Запрос записан. Обработчик, которому его передать, не выбран.
incoming-no-answer =
    { $step ->
        [timeout] Обработчик не ответил вовремя.
        [connect] Обработчик не принял соединение.
        [dns] Имя обработчика не найдено.
        [tls] Не удалось установить защищённое соединение с обработчиком.
        [transfer] Обработчик оборвал обмен.
        [too_large] Ответ обработчика слишком велик.
       *[other] Не удалось передать запрос обработчику.
    }
incoming-hung-up = Отправитель разорвал соединение, не дождавшись ответа обработчика.
incoming-unsendable = Запрос нельзя отправить в таком виде: { $cause }

## Выводы

incoming-fit =
    { $fit ->
        [not_call] не вызов
        [wrong_signature] неверная подпись
        [wrong_key] неверный ключ
        [unknown_tool] нет инструмента
        [differs] отличается
        [bad_arguments] не по схеме
        [unverified] не проверен
       *[matches] совпадает
    }
incoming-proof-not-asked = У вызовов этого набора нет ни подписи, ни ключа, поэтому проверять нечего.
incoming-proof-absent =
    { $what ->
        [key] В запросе нет ключа там, где он стоит в вызовах этого набора.
       *[signature] В запросе нет подписи в том заголовке и виде, какие задаёт рецепт набора.
    }
incoming-proof-no-secret =
    { $what ->
        [key] Ключ не проверен: секрет не задан.
       *[signature] Подпись не проверена: секрет не задан.
    }
incoming-proof-verified =
    { $what ->
        [key] Ключ совпадает с вашим секретом.
       *[signature] Подпись сходится с вашим секретом.
    }
incoming-proof-previous = Подпись сходится с прежним секретом. Новый платформа ещё не использует.
incoming-proof-wrong =
    { $what ->
        [key] Ключ не совпадает с вашим секретом.
       *[signature] Подпись не сходится с вашим секретом.
    }
incoming-proof-wrong-assumed = По предполагаемому рецепту подпись не сходится: у платформы другой секрет или другой рецепт.
incoming-unknown-tool = В наборе нет инструмента «{ $name }».
incoming-tool-not-found = Там, где в конверте стоит имя, инструмент не назван, а по пути запроса его не определить.
incoming-arguments-not-found = Там, где в конверте стоят аргументы, в запросе их нет.
incoming-body-not-text = Тело запроса ({ $count } Б) — не текст, поэтому не сохранено.
incoming-body-cut = Сохранено только начало тела запроса: { $limit } МиБ.

## Отличия

incoming-method = Платформа отправила { $theirs }, а Tooldesk отправляет { $ours }.
incoming-path = Платформа вызвала { $theirs }, а в URL инструмента указано { $ours }.
incoming-query-ours = Параметр «{ $name }» в URL передаёт только Tooldesk.
incoming-query-theirs = Параметр «{ $name }» в URL передала только платформа.
incoming-header-ours = Заголовок { $name } отправляет только Tooldesk.
incoming-header-theirs = Заголовок { $name } отправила только платформа.
incoming-header-form = Заголовок { $name } записан не так, как в рецепте: «{ $form }».
incoming-header-value = { $name } у платформы — «{ $theirs }», а у Tooldesk — «{ $ours }».
incoming-member-ours = Это отправляет только Tooldesk.
incoming-member-theirs = Это отправила только платформа.
incoming-member-type = Тип у платформы — { $theirs }, а у Tooldesk — { $ours }.
incoming-member-value = Платформа отправила { $theirs }, а Tooldesk отправляет { $ours }.
incoming-variant = Платформа записала вызовы в форме «{ $name }», а в наборе выбрана другая.
incoming-tenant = { $key } у платформы — «{ $theirs }», а в наборе — «{ $ours }». Обработчик, который его проверяет, один из них отклонит.
incoming-escapes = Платформа экранирует строки по правилу «{ $theirs }», а Tooldesk — по правилу «{ $ours }».
incoming-escapes-unknown = Платформа экранирует не те символы, что Tooldesk по правилу «{ $ours }».
incoming-spaces = В JSON платформы между значениями есть пробелы, а у Tooldesk их нет.

## Повторная отправка

incoming-again-nowhere = Отправить некому. Выберите окружение, которому передавать запросы (в терминале — --env или --origin).
incoming-again-masked = От этого запроса осталась только копия со скрытыми или обрезанными частями, а ваших инструментов он не вызывает, поэтому повторить его нельзя.
incoming-again-unproved = От этого запроса осталась только копия со скрытыми или обрезанными частями, и не доказано, что его прислала ваша платформа, поэтому с вашим секретом он не отправляется. Если вы доверяете его аргументам, вызовите инструмент с ними сами.
incoming-again-rebuilt = От этого запроса осталась только копия со скрытыми или обрезанными частями, поэтому Tooldesk выполнит его вызовы сам, с вашими секретами.
incoming-again-as-it-came = Запрос подписан не вашим секретом, поэтому заново он не подписывается. Время и идентификатор остаются прежними, и обработчик может его отклонить.
