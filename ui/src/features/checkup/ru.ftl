checkup-title = Проверка
checkup-heading = Проверка обработчика
checkup-about = Обработчик, который не проверяет подпись, тоже отвечает 200. Проверка отправляет правильные и неправильные вызовы и говорит, что исправить.
checkup-run = Проверить
checkup-real-calls = Отправит { $count ->
        [one] { $count } настоящий вызов
        [few] { $count } настоящих вызова
       *[other] { $count } настоящих вызовов
    } на
checkup-from-panel = Аргументы и окружение берутся из панели вызова.
checkup-asks = Сначала спросит, если инструмент не помечен как «только чтение».
checkup-read-only = Инструмент помечен как «только чтение», поэтому вопроса не будет.
checkup-needs-arguments = Введите в панели вызова аргументы, с которыми вызов должен пройти
checkup-mend-settings = Сначала исправьте настройки набора
checkup-fill = Подставить пример
checkup-fast-forward = Перематывать повторные попытки
checkup-probes = Пробы
checkup-outdated = После последней проверки изменились инструмент, аргументы, окружение или секрет. Запустите её снова.
checkup-fix = Как исправить:
checkup-show-calls = Запрос и ответ: { $probe }
checkup-grade-pass = успех
checkup-grade-warn = внимание
checkup-grade-fail = ошибка
checkup-grade-skip = пропуск
checkup-count-pass = пройдено: { $count }
checkup-count-warn = предупреждений: { $count }
checkup-count-fail = ошибок: { $count }
checkup-count-skip = пропущено: { $count }
call-title-proof-confirm = Отправить настоящие вызовы?
