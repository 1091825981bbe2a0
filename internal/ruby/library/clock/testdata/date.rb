d = Date.parse('2020-01-31'); [d, d - Date.new(2019, 1, 1), d.cweek, d.yday, d.leap?, d.friday?, d.strftime, d.httpdate, d.jd]
# => [#<Date: 2020-01-31 ((2458880j,0s,0n),+0s,2299161j)>, (395/1), 5, 31, true, true, "2020-01-31", "Fri, 31 Jan 2020 00:00:00 GMT", 2458880]
d = Date.new(2020, 1, -1); [d + 30, d >> 1, d << 2, d.next_year, d.prev_day, *(d..d + 1), *d.step(d + 4, 2)].map(&:to_s)
# => ["2020-03-01", "2020-02-29", "2019-11-30", "2021-01-31", "2020-01-30", "2020-01-31", "2020-02-01", "2020-01-31", "2020-02-02", "2020-02-04"]
[Date.valid_date?(2021, 2, 29), Date.leap?(1900), Date::MONTHNAMES[1], Date.commercial(2020, 53, 7).to_s, Date.strptime('03/04/21', '%m/%d/%y').to_s]
# => [false, false, "January", "2021-01-03", "2021-03-04"]
t = DateTime.parse('2020-01-02T03:04:05+01:00'); [t, t.new_offset(0).to_s, (t + 0.5).iso8601, t.zone, t.to_time, t > Date.new(2020, 1, 2)]
# => [#<DateTime: 2020-01-02T03:04:05+01:00 ((2458851j,7445s,0n),+3600s,2299161j)>, "2020-01-02T02:04:05+00:00", "2020-01-02T15:04:05+01:00", "+01:00", 2020-01-02 03:04:05 +0100, true]
Date.new(2021, 2, 29)
# !> Date::Error: invalid date
Date.parse('nothing')
# !> Date::Error: invalid date
