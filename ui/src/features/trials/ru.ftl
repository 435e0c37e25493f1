## Try

try-ui-title = Проба
try-ui-try = Спросить
try-ui-command = Проверить промпт на модели
try-ui-now = Отправить модели введённый промпт
try-ui-cancel = Не ждать ответа модели
try-ui-prompt = Промпт
try-ui-placeholder = Спросите как пользователь
try-ui-system = Системный промпт
try-ui-add-system = Системный промпт…
try-ui-remove-system = Убрать системный промпт
try-ui-pane = Выбор модели
try-ui-empty = Здесь появится выбор модели
try-ui-empty-next = Задайте вопрос или откройте испытание. Инструмент не вызывается, пока вы сами не отправите вызов.
try-ui-waiting = Ждём ответа модели…
try-ui-choice = Выбор
try-ui-tokens = токены: вход { $input }, выход { $output }
try-ui-request = Запрос { $number } к модели
try-ui-call-valid = аргументы верны
try-ui-call-invalid = аргументы неверны
try-ui-call-unknown = нет такого инструмента
try-ui-says = Модель пишет
try-ui-answer = Ответ модели
try-ui-no-text = Модель ничего не написала.
try-ui-partial = Что модель успела написать
try-ui-send = { $count ->
    [1] Отправить вызов
   *[other] Отправить вызовы
}
try-ui-send-valid = { $count ->
    [1] Отправить верный вызов
   *[other] Отправить верные вызовы
}
try-ui-send-to = Отправить в { $name }
try-ui-nothing-sent = Ничего не отправлено.
try-ui-sending = Отправляем и ждём ответа модели…
try-ui-tell = Сообщить модели об ошибке
try-ui-ask-again = Спросить модель ещё раз
try-ui-save = Сохранить как испытание

## Saved trials

trials-ui-title = Испытания
trials-ui-trial = Испытание
trials-ui-saved = Испытания
trials-ui-empty = Испытание — это промпт и инструмент, который модель должна по нему выбрать. Сохраните несколько и запускайте после каждой правки описания.
trials-ui-new = Новое испытание
trials-ui-edit = Изменить испытание
trials-ui-delete = Удалить испытание
trials-ui-deleted = Испытание «{ $prompt }» удалено
trials-ui-run-all = { $count ->
    [1] Запустить все по разу
    [few] Запустить по { $count } раза
   *[other] Запустить по { $count } раз
}
trials-ui-run-command = Запустить все испытания
trials-ui-run = Запустить
trials-ui-run-one = Запустить это испытание
trials-ui-times = Число прогонов каждого испытания
trials-ui-n-times = { $count ->
    [few] { $count } раза
   *[other] { $count } раз
}
trials-ui-cancel = Отменить прогоны
trials-ui-progress = прогонов: { $done } из { $total }
trials-ui-with-model = с моделью { $label }
trials-ui-status = Испытания: { $done } из { $total }
trials-ui-stopped = Прогоны остановлены
trials-ui-details = Показать подробности
trials-ui-should-pick = Нужный выбор
trials-ui-runs = Прогоны
trials-ui-since-last = Изменение
trials-ui-no-tool = без инструмента
trials-ui-not-run = не запускалось
trials-ui-cannot-run = не запустить
trials-ui-outdated = устарело
trials-ui-dot = Прогон { $number }: { $outcome }
trials-ui-dot-right = верно
trials-ui-dot-wrong = неверно
trials-ui-dot-error = ошибка
trials-ui-dot-none = не выполнен
trials-ui-run-of = Прогон { $number } из { $total }
trials-ui-passed = Испытание пройдено: верно { $right } из { $judged }, а нужно { $percent } %.
trials-ui-failed = Испытание не пройдено: верно { $right } из { $judged }, а нужно { $percent } %.
trials-ui-error-not-counted = Такая ошибка не считается ни верным, ни неверным выбором.
trials-ui-confusions = Что модель путает

## A trial's form

trials-ui-prompt-example = Где моя посылка по заказу A-1042?
trials-ui-no-tool-option = Без инструмента: модель должна просто ответить
trials-ui-find-tool = Найти инструмент
trials-ui-optional = необязательно
trials-ui-arguments-hint = У каждого указанного здесь аргумента должно быть такое значение. Остальные могут быть любыми.
trials-ui-share = Нужная доля верных прогонов, %
trials-ui-share-hint = При 100 испытание пройдено, только если верны все прогоны.

## Languages

trials-ui-language = Язык описаний
trials-ui-descriptions-en = Английские описания
trials-ui-descriptions-ru = Русские описания
trials-ui-languages = Английский и русский
trials-ui-languages-about = Запустите испытания с описаниями на каждом языке, чтобы узнать, какие модель понимает лучше.
trials-ui-run-both = Запустить на обоих языках
trials-ui-differing = Где есть разница
trials-ui-in-en = Английский
trials-ui-in-ru = Русский

## Editing a tool

trials-ui-edit-tool = Изменить
trials-ui-edit-tool-named = Изменить { $name }
trials-ui-back = Назад к испытаниям
trials-ui-save-and-run = Сохранить и запустить испытания
trials-ui-save-and-return = Сохранить и вернуться
trials-ui-unsaved = Модель получает только сохранённое, а здесь есть несохранённые изменения:

## The question before a large run

call-title-trials-estimate = Запустить столько прогонов?
call-action-trials-estimate = Запустить
