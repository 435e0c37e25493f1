## The test panel

call-title = Вызов
call-send = Отправить
call-send-command = Отправить пробный вызов
call-cancel-command = Отменить пробный вызов
call-send-anyway = Всё равно отправить
call-preview = Посмотреть запрос
call-environment = Окружение
call-own-url = Свой URL
call-base-url = Базовый URL
call-add-environment = Добавить окружение…
call-edit-environments = Изменить окружения…
call-environment-removed = Удалено: { $name }
call-destination-reopened = Теперь вызовы идут туда же, куда ушёл этот.
call-instance = Экземпляр
call-instance-removed = Удалённый экземпляр
call-no-instance = Без экземпляра
call-arguments = Аргументы
call-approval-body = Тело с постоянными значениями
call-under-way = Отправка…
call-idle-title = Вызовите инструмент
call-idle = «Отправить» вызывает инструмент в том виде, в каком он сейчас в форме, и показывает, что прочитала бы модель.
call-earlier = Прежние вызовы
call-cannot-use = Нужен { $secret }, но он не читается. Введите его заново.
call-will-use = Будет использован { $secret }.
call-tool-disabled = Инструмент выключен. Здесь его можно вызвать, но модель его не видит.
call-invalid-title = Аргументы не соответствуют схеме
call-invalid = Ничего не отправлено. Исправьте их или отправьте как есть, чтобы проверить обработчик.
call-batch-add = Добавить вызов в пакет
call-batch-number = Вызов { $number }
call-batch-tool = Инструмент вызова { $number }
call-batch-remove = Убрать вызов { $number }
call-batch-deleted = Удалённый инструмент
call-batch-in-deleted = Удалён: { $name }
call-hidden-title = Введите заново: { $names }
call-hidden = { $count ->
    [1] В этом значении был секрет, а история их не хранит. Чтобы отправить вызов, введите значение или обойдитесь без него.
   *[other] В этих значениях был секрет, а история их не хранит. Чтобы отправить вызов, введите значения или обойдитесь без них.
}
call-hidden-leave-out = { $count ->
    [1] Обойтись без него
   *[other] Обойтись без них
}
call-hidden-in-batch = { $name } (вызов { $number })
call-hidden-number = число, которого не хватает в JSON

## A run

call-tabs = Части вызова
call-tab-result = Результат
call-tab-request = Запрос
call-tab-response = Ответ
call-tab-signature = Подпись
call-state-running = отправка
call-state-queued = в очереди
call-state-succeeded = успешно
call-state-failed = ошибка
call-state-cancelled = отменён
call-state-unknown = исход неизвестен
call-state-not_sent = не отправлен
call-state-invalid = неверные аргументы
call-state-refused = отказано
call-state-declined = не одобрен
call-turned-away-invalid = Ничего не отправлено: аргументы не подходят под схему инструмента
call-turned-away-refused = Ничего не отправлено: Tooldesk отказал в вызове
call-turned-away-declined = Ничего не отправлено: пользователь не дал согласия
call-unknown-title = Обработчик мог выполнить вызов, а мог и нет
call-unknown = Ответ не записан. Если Tooldesk ещё ждёт его, он появится здесь. Если Tooldesk был остановлен, посмотрите журнал обработчика, прежде чем отправлять снова.
call-outcome-unknown = исход неизвестен
call-outcome-not_sent = не отправлен
call-step-refused = адрес запрещён
call-step-dns = ошибка DNS
call-step-connect = нет соединения
call-step-tls = ошибка TLS
call-step-timeout = тайм-аут
call-step-transfer = сбой передачи
call-step-too_large = ответ слишком велик
call-step-decoding = ответ не распакован
call-signed-with = Подпись: { $secret }
call-sent-with = Отправлен { $secret }
call-as-instance = экземпляр { $id }
call-secret-tool = секрет инструмента
call-secret-toolset = секрет набора
call-secret-environment = секрет окружения { $name }
call-secret-unsaved = несохранённый секрет из формы
call-secret-variable = секрет из { $name }
call-model-reads = Что читает модель
call-block-text = Текстовый блок
call-block-image = Изображение
call-block-structured = Структурированные данные
call-meta = _meta: модель этого не получает
call-blocks-rest = Остальные блоки
call-block-other = Другой блок

## Attempts

call-attempts = Попытки
call-requests = Запросы
call-timings = Время
call-attempt-number = Попытка { $number }
call-which-request = Какой запрос
call-attempt-of = попытка { $number } из { $total }
call-attempt-in = Попытка { $number } из { $total } через { $time }
call-attempt-now = Идёт попытка { $number } из { $total }
call-not-durable = Этих повторов нет в очереди, поэтому они прекратятся при выходе из Tooldesk.
call-retry-now = Повторить сейчас
call-fast-forward = Ускорить
call-fast-forward-hint = Проиграть оставшиеся попытки за несколько секунд
call-cancel-delivery = Отменить
call-phase-dns = DNS
call-phase-connect = Соединение
call-phase-first_byte = Первый байт
call-phase-download = Загрузка
call-reused = прежнее

## Request, response and signature

call-request-head = Адрес и заголовки
call-request-body = Тело запроса
call-copy-curl = Копировать как curl
call-curl-secrets = В команде curl нет секретов: каждый она берёт из указанной в ней переменной окружения.
call-file-piece = [файл, { $size }]
call-curl-files = Команда curl берёт пути к файлам из переменных TOOLDESK_FILE, TOOLDESK_FILE_2 и так далее.
call-curl-stale = Команда curl повторяет эту подпись и потому устаревает: обработчик, который проверяет время, скоро начнёт её отклонять.
call-response-head = Статус и заголовки
call-response-body = Тело ответа · { $size }
call-outdated = устарел
call-outdated-about = После этого вызова изменились инструмент, аргументы, окружение или секрет.
call-response-binary = Это не текст, поэтому байты не показаны.
call-response-cut = Сохранена только часть этого ответа.
call-image-not-kept = Изображение слишком велико, чтобы хранить его в истории.
call-image-broken = Изображение не удалось показать: данные повреждены или окно не знает этот формат.
call-no-response-unknown = Ответ не получен. Неизвестно, выполнил ли обработчик действие.
call-no-response-not_sent = Запрос не отправлялся.
call-assumed = предположение
call-signature-assumed = Платформа не публикует правило подписи, поэтому оно предполагаемое. Чтобы подтвердить его, вставьте один настоящий запрос в диагностику подписи.
call-signature-made = Как она получена
call-signature-sent = Подпись и её заголовки
call-signed-text = Что подписано
call-signed-body = { $count ->
    [one] { $count } байт тела, в точности как отправлено
    [few] { $count } байта тела, в точности как отправлено
   *[many] { $count } байт тела, в точности как отправлено
}
call-algorithm = Алгоритм
call-key = Ключ
call-key-text = в UTF-8
call-key-base64 = декодирован из base64
call-key-hex = декодирован из hex
call-encoding = Кодировка
call-encoding-hex = hex в нижнем регистре
call-encoding-hex-upper = hex в верхнем регистре
call-encoding-base64 = base64
call-encoding-base64-url = base64url

## Questions

call-confirm-title = Продолжить?
call-confirm = Разрешить
call-approval-title = Одобрить вызов?
call-title-confirm-send-secret = Отправить секрет на новый адрес?
call-title-confirm-sign-for-origin = Подписать запрос для нового адреса?
call-elicit-title = { $tool } спрашивает
call-accept = Принять
call-decline = Отклонить
call-elicit-hint = Инструмент узнает, какой из трёх ответов вы выбрали.
