shell-command-crashed = Из-за внутреннего сбоя Tooldesk прервал действие. Повторите его, а если сбой вернётся, сообщите о нём.
shell-browser-failed = Браузер не открылся: { $cause }. Скопируйте адрес в него вручную.

## The native menu

menu-file = Файл
menu-edit = Правка
menu-go = Переход
menu-help = Справка
menu-new-tool = Новый инструмент
menu-new-toolset = Новый набор…
menu-open-file = Открыть файл набора…
menu-save = Сохранить
menu-import = Импорт и экспорт
menu-settings = Настройки
menu-quit = Выйти
menu-palette = Палитра команд
menu-search = Поиск инструментов
menu-history = История
menu-queue = Очередь
menu-toolset = Настройки набора
menu-demo = Попробовать демо
menu-shortcuts = Сочетания клавиш

## Стандартный вывод

cli-output-unwritten = Результат не удалось записать в стандартный вывод: { $cause }. Всё остальное, что сделала команда, осталось в силе.
cli-value-unwritten = Значение не удалось записать в стандартный вывод, поэтому ничего не изменено: { $cause }.
