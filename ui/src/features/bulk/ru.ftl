## Несколько инструментов сразу

bulk-title = Изменить все сразу
bulk-about = То, что вы не тронете, у каждого инструмента останется своим.
bulk-url = URL для каждого инструмента
bulk-url-hint = Вместо {"{name}"} подставится системное имя инструмента.
bulk-url-first = Первый инструмент получит { $url }
bulk-timeout = Тайм-аут попытки
bulk-keep = Не менять
bulk-json-in-string = Передавать массивы, объекты и объединения как JSON в строке
bulk-json-in-string-hint = В { $platform } есть только строки, числа и логические значения, а { $count ->
    [one] { $count } инструменту
   *[other] { $count } инструментам
} этого мало. Такую строку должен будет разбирать ваш обработчик.
bulk-apply = { $count ->
    [one] Применить к { $count } инструменту
   *[other] Применить к { $count } инструментам
}
bulk-changed = Изменено инструментов: { $count }
bulk-edit-texts = Править их тексты

## Таблица текстов

bulk-texts = Названия и описания
bulk-texts-about = Тексты многих инструментов в одной таблице. Те, что нужны для { $platform }, выделены.
bulk-show = Показать
bulk-show-missing = Не хватает текстов · { $count }
bulk-show-selected = Выбранные · { $count }
bulk-show-all = Все · { $count }
bulk-suggest-titles = Английские названия из системных имён
bulk-discard = Отменить правки
bulk-tool = Инструмент
bulk-field-title = Название
bulk-field-description = Описание
bulk-field-response_description = Описание ответа
bulk-field-missing = { $name }: нужно заполнить
bulk-texts-away = Несохранённые тексты ({ $count }) ждут инструментов, которые удалены или остались в другой ветке.
bulk-texts-complete = Все нужные тексты заполнены
bulk-edit-all = Изменить все инструменты сразу
bulk-texts-unsaved = Несохранённые тексты
