package puppet

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func scheduleResource() *natives.ResourceType {
	return &natives.ResourceType{Name: "schedule", Attributes: []natives.Attribute{
		keyAttribute("name", nil),
		checkedAttribute("range", eachItem(acceptText("it must be a range of times of day, such as '2:30 - 4'", isTimeRange))),
		checkedAttribute("periodmatch", acceptWord("number distance")),
		checkedAttribute("period", acceptWord("hourly daily weekly monthly never")),
		checkedAttribute("repeat", func(i *natives.Instance, v value.Value) (value.Value, error) {
			if _, isInteger := v.(value.Int); !isInteger && !stringMatches(`^\d+$`, v) {
				return nil, errors.New("repeat must be a number")
			}
			if v != value.Int(1) && i.Values.Value("periodmatch") == value.Symbol("number") {
				return nil, errors.New("repeat must be 1 unless periodmatch is 'distance'")
			}
			return v, nil
		}),
		checkedAttribute("weekday", eachItem(acceptMatch("it is not a valid day of the week",
			`^([0-6]|(?i:(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?))$`))),
	}}
}

func isTimeRange(text string) bool {
	ends := strings.Split(strings.TrimRight(text, "- "), "-")
	if len(ends) != 2 || !textMatches(`\d\s*-\s*\d`, text) {
		return false
	}
	for _, end := range ends {
		hour, rest, _ := strings.Cut(strings.TrimSpace(end), ":")
		if leadingNumber(hour) > 23 || leadingNumber(rest) > 59 {
			return false
		}
	}
	return true
}

// leadingNumber returns the number that text starts with, or 0. One that is too large gives the largest int.
func leadingNumber(text string) int {
	number, _ := strconv.Atoi(text[:len(text)-len(strings.TrimLeft(text, "0123456789"))])
	return number
}

func cronResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "cron",
		Attributes: declareAttributes("provider user target",
			keyAttribute("name", nil),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("command", firstItem(acceptString)),
			checkedAttribute("special", firstItem(acceptWord("reboot yearly annually monthly weekly daily midnight hourly absent"))),
			checkedAttribute("minute", acceptCronField(0, 59, "")),
			checkedAttribute("hour", acceptCronField(0, 23, "")),
			checkedAttribute("weekday", acceptCronField(0, 7, "sunday monday tuesday wednesday thursday friday saturday")),
			checkedAttribute("month", acceptCronField(1, 12,
				"january february march april may june july august september october november december")),
			checkedAttribute("monthday", acceptCronField(1, 31, "")),
			checkedAttribute("environment", eachItem(acceptText("invalid environment setting; each must be NAME=value, or absent",
				func(setting string) bool { return setting == "absent" || textMatches(`^\s*\w+\s*=`, setting) }))),
		),
		Check:     checkCronResource,
		Relations: afterItsUser,
	}
}

// acceptCronField takes numbers, ranges and steps, and the given names or their first three letters.
func acceptCronField(least, most int, names string) acceptor {
	return eachItem(func(_ *natives.Instance, v value.Value) (value.Value, error) {
		text := rubytext.ToS(v)
		if text == "absent" || text == "*" {
			return value.Symbol("absent"), nil
		}
		if rubytext.IsDigits(text) && leadingNumber(text) >= least && leadingNumber(text) <= most ||
			textMatches(`^(\*/\d+|\d+-\d+(/\d+)?)$`, text) {
			return v, nil
		}
		for name := range strings.FieldsSeq(names) {
			if strings.EqualFold(text, name) || strings.EqualFold(text, name[:3]) {
				return v, nil
			}
		}
		return nil, fmt.Errorf("it is not valid; give a number from %d to %d, a range, a step, *, or an array of these",
			least, most)
	})
}

func checkCronResource(i *natives.Instance) error {
	isSet := func(name string) bool {
		v := i.Values.Value(name)
		return v != nil && !isUnknown(v) && firstOf(v) != value.Symbol("absent")
	}
	for _, field := range [...]string{"minute", "hour", "weekday", "monthday", "month"} {
		if isSet("special") && isSet(field) {
			return fmt.Errorf("you cannot specify both a special schedule and a value for %s", field)
		}
	}
	return nil
}

func scheduledTaskResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "scheduled_task",
		Attributes: declareAttributes("provider arguments description user password trigger",
			keyAttribute("name", nil),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("enabled", firstItem(acceptTrueOrFalse)),
			checkedAttribute("command", firstItem(acceptAbsolutePath)),
			checkedAttribute("working_dir", firstItem(acceptAbsolutePath)),
			checkedAttribute("compatibility", func(i *natives.Instance, v value.Value) (value.Value, error) {
				if provider, _ := providerOf(i); provider == "win32_taskscheduler" {
					return v, nil
				}
				if level, _ := firstOf(v).(value.Int); level < 1 || level > 6 {
					return nil, errors.New("it must be a number from 1 to 6")
				}
				return v, nil
			}),
		),
	}
}
