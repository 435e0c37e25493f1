draft-saved = Сохранено.
draft-unsaved = Не сохранено
draft-discard = Отменить изменения
draft-discard-title = Отменить несохранённые изменения?
draft-conflict-title = Пока вы редактировали, данные изменили в другом месте
draft-conflict-title-of = Пока вы редактировали, { $name } изменили в другом месте
draft-conflict-count = { $count ->
    [one] { $count } конфликт
    [few] { $count } конфликта
   *[other] { $count } конфликтов
}
draft-conflict-body = Всё остальное уже объединено.
draft-take-theirs = Взять сохранённое
draft-conflict-apply = Применить выбранное
draft-conflict-unanswered = Пока не сохранено: сначала выберите, что оставить в полях, которые изменили и в другом месте.
draft-kept = { $cause } Несохранённые правки остались в форме.
draft-secret-left-out = Секрет, введённый до смены аутентификации или платформы, не сохранён.
draft-case-gone-short = Удалён в другом месте
draft-case-gone = Пока вы редактировали, этот сценарий удалили в другом месте. Если сохранить, он будет добавлен снова.
