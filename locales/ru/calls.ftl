## Work and questions

cancelled = Отменено.
not-agreed = Ничего не сделано: согласие не получено.
confirm-approval = { $tool } требует подтверждения. Отправить этот запрос?
confirm-approval-body = Тело запроса с постоянными значениями инструмента:
confirm-send-secret = Сохранённый секрет задан не для { $origin }. Отправлять его туда сейчас и впредь?
confirm-sign-for-origin = Секрет подписи задан не для { $origin }. Подписывать запросы туда сейчас и впредь?
command-unknown = В Tooldesk нет команды «{ $command }».
command-arguments = Не удалось прочитать аргументы «{ $command }», место: { $place }. Это ошибка Tooldesk.

## Toolsets and files

no-such-toolset = Набора «{ $name }» нет. Список наборов: `tooldesk list`.
no-such-tool = В наборе «{ $toolset }» нет инструмента «{ $name }».
no-such-environment = В наборе нет окружения «{ $name }».
no-such-instance = У инструмента нет экземпляра «{ $id }».
toolset-name-missing = Введите название набора.
environment-name = Задайте окружению собственное название.
file-unreadable = Не удалось прочитать { $path }: { $cause }.
file-too-large = { $path } больше { $limit } МиБ. Разделите его на файлы поменьше.
secret-no-owner = Выберите инструмент, набор или окружение, к которому относится секрет.
secret-rotation-open = Ротация ещё не завершена, поэтому прежним остаётся секрет, который был до неё. Завершите ротацию, когда он перестанет использоваться.
demo-no-port = Демо не удалось открыть порт на этом компьютере: { $cause }.

## Calls

call-nothing = Нет инструмента для вызова.
call-no-batches = { $platform } отправляет один вызов в запросе, пакетов у него нет.
call-batch-tool-deleted = В пакете есть вызов удалённого инструмента «{ $tool }», поэтому ничего не отправлено. Верните его из «Удалённых» или уберите этот вызов.
call-blocked = { $tool } заблокирован, ничего не отправлено. Чтобы вызвать его, измените разрешение.
call-schema-broken = Аргументы нельзя проверить: схема инструмента некорректна.
call-sending = Отправка на { $url }
call-disabled = { $tool } выключен. Тестовый вызов проходит, но модели инструмент не предлагается.
call-local = { $host } доступен отсюда, но сам { $platform } не смог бы к нему обратиться.
call-unsigned = Секрет подписи не задан, поэтому запрос не подписан. Такой же запрос может отправить кто угодно.
call-cancelled-in-flight = Отменено до получения ответа. Сервер мог выполнить запрос.
call-not-recorded = Этот вызов не удалось записать в историю.
signing-secret-missing = Вызовы этого инструмента подписываются, но секрет подписи не задан. Сначала задайте его.
secret-variable-missing = Для вызова нужен секрет, без него ничего не отправлено. Задайте { $variables }.
reply-repeats-secret = В ответе повторяется секрет. Tooldesk его скрыл, но платформа бы записала. Уберите его из ответа.
reply-repeats-protected = В ответе повторяется защищённое значение «{ $key }», и модель может его прочитать. Уберите его из ответа.
reply-repeats-too-often = Секреты повторяются в ответе более { $count } раз, поэтому Tooldesk скрыл его целиком. Уберите их из ответа.
formats-secret-in-tool = В поле { $field } инструмента «{ $tool }» есть сохранённый секрет, а его нельзя экспортировать или показывать модели. Уберите его из этого поля.
formats-secret-in-toolset = В настройке набора { $field } есть сохранённый секрет, а его нельзя экспортировать или показывать модели. Уберите его из этой настройки.
model-text-masked = В тексте для модели скрыт секрет. Сценарии проверяют текст в исходном виде.
history-cut = История хранит только первый { $limit } МиБ каждого ответа и результата, поэтому этот обрезан.
history-arguments-masked = В этих аргументах был секрет, а история его не хранит. Введите их заново в панели вызова.

## Sending

send-dns = DNS: имя { $host } не найдено. Проверьте написание и подключение к сети.
send-connect = Соединение: { $host } недоступен: { $cause }. Проверьте, что сервер запущен на этом порту.
send-certificate = TLS: сертификату { $host } нет доверия: { $cause }. Если его выдал ваш центр сертификации, добавьте этот центр в настройках.
send-proxy = Прокси: { $proxy } не соединил вызов с { $host }: { $cause }. Проверьте прокси или добавьте этот хост в NO_PROXY.
send-certificate-expired = TLS: срок сертификата { $host } истёк. Обновите его или проверьте часы этого компьютера.
send-certificate-early = TLS: сертификат { $host } ещё не вступил в силу. Проверьте часы этого компьютера.
send-certificate-name = TLS: сертификат { $host } выдан на другое имя. Обращайтесь по тому имени или выпустите сертификат с { $name } в subjectAltName.
send-tls = TLS: не удалось установить защищённое соединение с { $host }: { $cause }. Проверьте, что на этом порту работает https.
send-transfer = Обмен с { $host } оборвался: { $cause }. Посмотрите журнал сервера.
send-timeout = Тайм-аут: за { $seconds } с { $step ->
        [dns] имя хоста так и не разрешилось. Проверьте подключение к сети.
        [connect] соединение не установилось. Проверьте адрес и межсетевой экран.
        [download] ответ начался, но не закончился. Обработчик должен завершаться быстрее.
       *[reply] ответ не пришёл. Обработчик должен отвечать быстрее.
    }
send-too-large = Ответ больше { $limit } МиБ, и Tooldesk прекратил чтение. Возвращайте меньше данных.
send-encoding-unknown = В ответе указано Content-Encoding «{ $encoding }», которое Tooldesk не умеет распаковывать. Используйте gzip, deflate, br, zstd или не сжимайте ответ.
send-encoding-broken = В ответе указано Content-Encoding «{ $encoding }», но тело так не распаковывается: { $cause }. Проверьте сжатие на сервере.
send-method-invalid = «{ $method }» — не метод HTTP.
send-ca-invalid = Добавленные сертификаты не читаются. Нужен текст PEM, начинающийся с -----BEGIN CERTIFICATE-----.

## Queue

queue-not-pending = Вызова { $id } нет в очереди. Возможно, он завершён или отменён.
queue-attempt-running = Попытка уже выполняется. Дождитесь её исхода.
queue-postponed = Очередная попытка не отправлена и скоро повторится. «Повторить сейчас» запросит то, чего не хватает.
queue-secret-changed = Доставка началась с секретом, который удалён или больше не действует, а с другим она не отправляется. Отправьте вызов заново.
queue-unreadable = Доставку из очереди не удалось прочитать: { $cause }. Отмените её.

## Command line

cli-error = ошибка
cli-warning = внимание
cli-note = заметка
cli-no-input = Не удалось прочитать ввод с терминала: { $cause }.
cli-needs-yes = Терминала для вопроса нет. Чтобы согласиться, добавьте --yes.
cli-yes-or-no = [д/Н]
cli-tool-asks = { $tool } спрашивает: { $question }
cli-needs-answer = Терминала для вопроса нет, поэтому ответ — «cancel». Задайте ответ через --answer.
cli-answer-prompt = Ответ в JSON (пустая строка — отказ):
cli-toolset-with-file = С --file имя набора не указывается: уберите «{ $name }».
cli-no-toolsets = Наборов пока нет. Начните с `tooldesk demo --once` или `tooldesk import FILE`.
cli-which-toolset = Укажите набор. Есть: { $names }.
cli-tool-count = { $count ->
        [one] { $count } инструмент
        [few] { $count } инструмента
       *[other] { $count } инструментов
    }
cli-tool-state = { $enabled ->
        [true] включён
       *[false] выключен
    }{ $signed ->
        [true] , с секретом
       *[false] {""}
    }
cli-state = { $state ->
        [succeeded] успех
        [failed] сбой
        [queued] в очереди
        [running] выполняется
        [cancelled] отменён
        [unknown] исход неизвестен
        [invalid] неверные аргументы
        [refused] отказано
        [declined] не одобрен
       *[other] не отправлен
    }
cli-milliseconds = { $ms } мс
cli-replied = { $status } { $reason } · { $ms } мс · { $bytes } Б
cli-no-reply = Нет ответа · { $ms } мс
cli-outcome-unknown = Исход неизвестен
cli-not-sent = Не отправлено
cli-invalid-not-sent = Ничего не отправлено. Чтобы всё же отправить эти аргументы, добавьте --no-validate.
cli-curl-note = Команда берёт секреты из переменных окружения. Подписанный запрос устаревает за несколько минут.
cli-attempt = { $tool }: попытка { $number } из { $allowed }: { $outcome }. Следующая через { $seconds } с.
cli-next-attempt = Попытка { $number } из { $allowed } { $count ->
        [0] ждёт отправки
       *[other] через { $count } с
    }
cli-still-queued = Вызов { $id } остаётся в очереди. Повторы отправляются, только пока работает окно или `tooldesk queue run`.
cli-queue-empty = Очередь пуста.
cli-queue-left = Доставок в очереди: { $count }. Они ждут запуска окна или `tooldesk queue run`.
cli-delivery-cancelled = Вызов { $id } отменён.
cli-no-calls = Вызовов не найдено.
cli-confirm-clear = Удалить эту историю безвозвратно?
cli-clear-toolset-only = История очищается для всего набора. Уберите имя инструмента.
cli-no-auth = У набора нет аутентификации, и секрет ему не нужен. Сначала выберите её в настройках набора.
cli-no-such-private = Защищённого значения «{ $key }» нет ни у экземпляров, ни в заголовках. Сначала добавьте ключ в инструмент.
cli-environment-secret-shared = У окружения один секрет на все инструменты. Уберите имя инструмента.
cli-secret-not-set = Такой секрет там не задан, ничего не удалено. Проверьте набор, инструмент и окружение.
cli-secret-prompt = Секрет:
cli-secret-set = Секрет сохранён.
cli-secret-removed = Секрет удалён.
cli-rotation-ended = Прежний секрет забыт.
cli-demo =
    Демо-сервер работает на { $origin } до Ctrl-C. В другом терминале попробуйте:
      tooldesk call { $tool } --args '{ $arguments }'
      tooldesk check { $tool }
      tooldesk test { $toolset }
