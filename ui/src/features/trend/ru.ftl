trend-title = Время ответа и ошибки: { $tool }
trend-failures = Ошибок: { $failures } из { $count }
trend-median = медиана { $time }
trend-p95 = 95% не дольше { $time }
trend-failed = ошибка
