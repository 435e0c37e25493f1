trend-title = Latency and failures of { $tool }
trend-failures = { $count ->
        [one] { $failures } of 1 call failed
       *[other] { $failures } of the last { $count } calls failed
    }
trend-median = median { $time }
trend-p95 = 95% within { $time }
trend-failed = failed
