t = Time.utc(2020, 2, 28, 23, 0, 5.5); [t, t + 3600, t.to_i, t.to_f, t.iso8601(3), t.rfc2822, t.httpdate, t.to_a, t - Time.at(0), t.round, t.to_r]
# => [2020-02-28 23:00:05.5 UTC, 2020-02-29 00:00:05.5 UTC, 1582930805, 1582930805.5, "2020-02-28T23:00:05.500Z", "Fri, 28 Feb 2020 23:00:05 -0000", "Fri, 28 Feb 2020 23:00:05 GMT", [5, 0, 23, 28, 2, 2020, 5, 59, false, "UTC"], 1582930805.5, 2020-02-28 23:00:06 UTC, (3165861611/2)]
t = Time.new(2020, 'feb', 30, 1, 2, 3, '+05:30'); [t, t.zone, t.getutc, t.utc?, t.xmlschema, t.localtime('-01:00').to_s, t.to_date.to_s]
# => [2020-02-29 18:32:03 -0100, nil, 2020-02-29 19:32:03 UTC, false, "2020-03-01T01:02:03+05:30", "2020-02-29 18:32:03 -0100", "2020-02-29"]
[Time.at(1, 500, :millisecond, in: 'UTC'), Time.at(-0.5).utc, Time.at(0) < Time.at(1), Time.at(0) == Time.at(0).utc, (Time.at(0)..Time.at(9)).include?(Time.at(3))]
# => [1970-01-01 00:00:01.5 UTC, 1969-12-31 23:59:59.5 UTC, true, true, true]
ENV['TZ'] = 'UTC'; ['2020-01-02T03:04:05+01:00', '2020-01-02 03:04:05 UTC', '2 Jan 2020', 'Feb 30 2020 3pm EST'].map { |t| Time.parse(t) }
# => [2020-01-02 03:04:05 +0100, 2020-01-02 03:04:05 UTC, 2020-01-02 00:00:00 +0000, 2020-03-01 15:00:00 -0500]
ENV['TZ'] = 'ABC-3'; [Time.at(0), Time.at(0).zone, Time.local(2000).to_i, Time.strptime('5', '%s'), Time.iso8601('2020-01-02T03:04:05.5Z')]
# => [1970-01-01 03:00:00 +0300, "ABC", 946674000, 1970-01-01 03:00:05 +0300, 2020-01-02 03:04:05.5 UTC]
Time.parse('nothing')
# !> ArgumentError: no time information in "nothing"
Time.utc(2020, 13)
# !> ArgumentError: mon out of range
Time.at(0) + 'a'
# !> TypeError: can't convert String into an exact number
