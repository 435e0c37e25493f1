handler-title = Код обработчика
handler-heading = Обработчик для этого инструмента
handler-about = Один файл без зависимостей. Он проверяет запрос и аргументы и отвечает в формате платформы. Свою логику добавьте в функцию «run».
handler-language = Язык кода
handler-copy = Копировать код
handler-save = Сохранить в файл…
handler-saved = Сохранено: { $path }
